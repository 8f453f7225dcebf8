// Where entities were in the last few ticks, for a position that the game rewinds. The engine's Trails does the same.

/** @import { Column } from "./column.js" */
/** @import { EntityState } from "./entities.js" */

/** @typedef {{x: number, y: number}} Point */

/** A client says how far its screen lags in these parts of a tick. */
export const LAG_PARTS = 8;

export class Trail {
  #column;
  /** @type {Map<EntityState, Point>[]} */
  #byTick;

  /** @param {Column} column @param {number} ticks how far a client may lag */
  constructor(column, ticks) {
    this.#column = column;
    this.#byTick = Array.from({ length: ticks + column.everyTicks }, () => new Map());
  }

  /** At the end of a tick. @param {number} tick */
  record(tick) {
    const { members, index } = this.#column;
    const now = this.#byTick[tick % this.#byTick.length];
    now.clear();
    for (const entity of members) now.set(entity, /** @type {Point} */ (entity.values[index]));
  }

  /** @param {EntityState} entity @param {number | null} lagTicks null for what a client predicts, and so shows where it is now */
  find(entity, lagTicks) {
    const now = entity.world.tick;
    const when = lagTicks === null ? now : Math.max(1, now - lagTicks - (this.#column.everyTicks - 1));
    const tick = Math.floor(when);
    const from = this.#at(entity, tick, now);
    if (from === undefined || !entity.exists) return null;
    const to = this.#at(entity, tick + 1, now) ?? from;
    const part = when - tick;
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  }

  /** @param {EntityState} entity @param {number} tick @param {number} now */
  #at(entity, tick, now) {
    if (tick < now) return this.#byTick[tick % this.#byTick.length].get(entity);
    return /** @type {Point | undefined} */ (entity.values[this.#column.index]);
  }
}
