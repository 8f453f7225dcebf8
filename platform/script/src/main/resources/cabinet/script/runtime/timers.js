import { Misuse } from "./expect.js";

const MAX_WAITING = 100_000;

/** @type {readonly Function[]} */
const NONE = Object.freeze([]);

/** Actions waiting for their tick. Those of one tick run in the order they were set. */
export class Timers {
  /** Depends on every timer that was ever set. */
  fingerprint = 0;
  /** @type {Map<number, Function[]>} */
  #byTick = new Map();
  #waiting = 0;

  /** @param {number} tick @param {Function} action */
  add(tick, action) {
    if (this.#waiting >= MAX_WAITING) throw new Misuse(`over ${MAX_WAITING} timers are waiting; is this loop endless?`);
    this.#waiting++;
    this.fingerprint = (Math.imul(this.fingerprint, 31) + tick) | 0;
    const others = this.#byTick.get(tick);
    if (others) others.push(action);
    else this.#byTick.set(tick, [action]);
  }

  /** @param {number} tick */
  takeDue(tick) {
    const due = this.#byTick.get(tick) ?? NONE;
    this.#byTick.delete(tick);
    this.#waiting -= due.length;
    return due;
  }
}
