const KEPT_TICKS = 1024;
/** Of the ticks that went by in a stall, only the last few can still reach the host in time. */
const CATCH_UP_TICKS = 4;

/** The player's held input: what is held now, and what was stamped for each host tick so far. */
export class Timeline {
  /** @type {CabinetView.Inputs} */
  #live = {};
  /** Oldest first. @type {{tick: number, inputs: CabinetView.Inputs}[]} */
  #stamps = [];

  /** @param {string} name @param {CabinetView.Value} value */
  hold(name, value) {
    this.#live = { ...this.#live, [name]: value };
  }

  /** Stamps what is held now on each tick up to this one. @param {number} tick @param {boolean} evenNothing @returns the new stamps */
  stampThrough(tick, evenNothing) {
    if (!evenNothing && Object.keys(this.#live).length === 0) return [];
    const first = Math.max((this.#stamps.at(-1)?.tick ?? tick - 1) + 1, tick - CATCH_UP_TICKS + 1);
    const stamps = Array.from({ length: tick - first + 1 }, (_, i) => ({ tick: first + i, inputs: this.#live }));
    this.#stamps.push(...stamps);
    this.#stamps.splice(0, this.#stamps.length - KEPT_TICKS);
    return stamps;
  }

  /** @param {number} tick @returns {CabinetView.Inputs} */
  at(tick) {
    if (tick > (this.#stamps.at(-1)?.tick ?? Number.NEGATIVE_INFINITY)) return this.#live;
    return this.#stamps.findLast((stamp) => stamp.tick <= tick)?.inputs ?? {};
  }

  /** Forgets the stamps, as the host does when a connection drops. */
  restart() {
    this.#stamps = [];
  }
}
