import { POWERS } from "./art.js";
import { TICKS_PER_SECOND } from "./physics.js";

/** @import { Attack, Board } from "./boards.js" */
/** @typedef {{power: string, seconds: number | undefined, from: number | undefined}} Label */

/** An attack that is over at once, or soon, is still named for this long. */
const SHORTEST_TICKS = 4 * TICKS_PER_SECOND;

/** What waits in a board's queue, next first. @param {Board} board @returns {Label[]} */
export function queued({ incoming, time }) {
  return incoming.map(({ power, from, landsAt }) => ({ power, from, seconds: secondsIn(Math.max(landsAt - time, 0)) }));
}

/** What acts on a board: attacks, newest first, and then its owner's boosts. @param {Board} board @returns {Label[]} */
export function inForce(board) {
  const { landed, effects, time } = board;
  const attacks = landed.toReversed().flatMap((attack) => {
    const { power, from, landsAt } = attack;
    const left = endOf(attack, board) - time;
    if (left <= 0 && time >= landsAt + SHORTEST_TICKS) return [];
    return { power, from, seconds: left > 0 ? secondsIn(left) : undefined };
  });
  const boosts = effects
    .filter(({ power, until }) => !POWERS[power].attack && until > time)
    .map(({ power, until }) => ({ power, from: undefined, seconds: secondsIn(until - time) }));
  return [...attacks, ...boosts];
}

/** A drop ends an attack early, so this asks what it left on the board. @param {Attack} attack @param {Board} board */
function endOf({ power, landsAt, lasts }, { effects, balls }) {
  const ball = balls.find(({ fadesAt }) => fadesAt === landsAt + lasts);
  return effects.find((effect) => effect.power === power)?.until ?? ball?.fadesAt ?? landsAt;
}

/** @param {number} ticks */
function secondsIn(ticks) {
  return Math.ceil(ticks / TICKS_PER_SECOND);
}
