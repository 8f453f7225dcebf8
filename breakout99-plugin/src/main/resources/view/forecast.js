import { defenceAt, STEPS_PER_TICK, stepBall, UNITS_PER_PIXEL } from "./physics.js";

/**
 * @typedef {object} Known A board as the host had it at one moment.
 * @property {{id: number, path: import("./physics.js").Path, fadesAt?: number}[]} balls oldest first
 * @property {ArrayLike<number>} wall
 * @property {import("./physics.js").Effect[]} effects
 * @property {string} pace
 *
 * @typedef {object} Ball In pixels, and pixels a tick.
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {number} waits ticks until it sets off
 * @property {number} straightFor ticks since it last bounced
 * @property {number | undefined} fadesAt
 *
 * @typedef {object} Contact
 * @property {Parameters<import("./physics.js").OnContact>[0]} kind
 * @property {number} time
 * @property {number} x
 * @property {number} y
 * @property {number} brick
 */

/** No path stays straight for this many ticks. A board that has heard nothing for so long stands still. */
const HORIZON_TICKS = 150;

/**
 * Flies a board's balls on from their paths, as the host will. It keeps no state, so it needs no correcting: when a
 * path changes or a replay jumps, the next forecast simply starts from there.
 *
 * @param {Known} known
 * @param {(tick: number) => number} paddleAt where the paddle is during that tick
 * @param {number} time in ticks, with a fraction; at a whole number the result is the host's after that tick
 * @returns {{balls: Ball[], wall: Uint8Array, contacts: Contact[]}}
 */
export function forecast(known, paddleAt, time) {
  const wall = Uint8Array.from(known.wall);
  /** @type {Contact[]} */
  const contacts = [];
  let flying = known.balls.map((ball) => ({ ...ball, ...ball.path, bouncedAt: ball.path.tick }));
  const start = Math.min(...flying.map((ball) => ball.tick));
  const end = Math.min(time, start + HORIZON_TICKS);

  for (let tick = start + 1; tick - 1 < end; tick++) {
    const defence = defenceAt(paddleAt(tick), known.effects, known.pace, tick);
    const steps = Math.min(Math.floor((end - (tick - 1)) * STEPS_PER_TICK), STEPS_PER_TICK);
    flying = flying.filter((ball) => {
      if (tick >= (ball.fadesAt ?? Infinity)) return false;
      for (let step = 1; step <= steps && tick > ball.tick; step++) {
        const inPlay = stepBall(ball, wall, defence, (kind, brick) => {
          ball.bouncedAt = tick - 1 + step / STEPS_PER_TICK;
          contacts.push({
            kind,
            brick,
            time: ball.bouncedAt,
            x: ball.x / UNITS_PER_PIXEL,
            y: ball.y / UNITS_PER_PIXEL,
          });
        });
        if (!inPlay) return false;
      }
      return true;
    });
  }

  const balls = flying.map(({ id, x, y, dx, dy, tick, bouncedAt, fadesAt }) => {
    const partStep = end > tick ? (end * STEPS_PER_TICK) % 1 : 0;
    return {
      id,
      x: (x + dx * partStep) / UNITS_PER_PIXEL,
      y: (y + dy * partStep) / UNITS_PER_PIXEL,
      dx: (dx * STEPS_PER_TICK) / UNITS_PER_PIXEL,
      dy: (dy * STEPS_PER_TICK) / UNITS_PER_PIXEL,
      waits: Math.max(tick - end, 0),
      straightFor: end - bouncedAt,
      fadesAt,
    };
  });
  return { balls, wall, contacts };
}
