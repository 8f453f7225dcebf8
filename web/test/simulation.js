/** Seeded time, and a link with delay, jitter and loss, for running the SDK without waiting. */

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export class Simulation {
  #time = 0;
  #queue = [];

  now = () => this.#time;

  after(ms, action) {
    const at = this.#time + ms;
    this.#queue.splice(this.#queue.findLastIndex((entry) => entry.at <= at) + 1, 0, { at, action });
  }

  every = (action, ms) => {
    let stopped = false;
    const repeat = () => {
      if (stopped) return;
      this.after(ms, repeat);
      action();
    };
    this.after(ms, repeat);
    return () => {
      stopped = true;
    };
  };

  async run(ms) {
    const end = this.#time + ms;
    while (this.#queue[0]?.at <= end) {
      const { at, action } = this.#queue.shift();
      this.#time = at;
      action();
      await null; // lets a rejoin's promise settle
    }
    this.#time = end;
  }
}

/** Its fields may be changed while it runs. Each direction takes half the round trip, plus or minus the jitter. */
export class Link {
  constructor(simulation, { roundTripMs = 0, jitterMs = 0, loss = 0, seed = 1 } = {}) {
    Object.assign(this, { simulation, roundTripMs, jitterMs, loss, random: seeded(seed) });
  }

  carry(deliver) {
    if (this.random() < this.loss) return;
    this.simulation.after(Math.max(0, this.roundTripMs / 2 + (2 * this.random() - 1) * this.jitterMs), deliver);
  }
}
