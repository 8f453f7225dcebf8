import { earn } from "./purse.js";
import { somewhere, spill } from "./sparks.js";
import { distance, FULL_HULL, fly, HEADINGS, TICKS_PER_SECOND } from "./view/space.js";

/** @import { Player, World } from "cabinet" */

const WRECKED_TICKS = 2.5 * TICKS_PER_SECOND;
const SHIELDED_TICKS = 3 * TICKS_PER_SECOND;
const LOOKOUT_LAGS = 80;
const BOUNTY = { points: 20, coins: 2 };

/** @param {World} world @param {Player} p */
export function respawn(world, p) {
  const at = somewhere(world);
  p.set({ at, lookout: at, hull: FULL_HULL, score: 0, shieldedUntil: world.tick + SHIELDED_TICKS });
}

/** @param {World} world */
export function flyShips(world) {
  for (const p of world.players) {
    // What is seen from there is looked for only when that moves.
    if (distance(p.lookout, p.at) > LOOKOUT_LAGS) p.lookout = p.at;
    if (p.hull === 0) continue;
    const { move, aim } = p.input;
    if (move !== null) p.at = fly(p.at, move);
    p.facing = Math.floor((aim / HEADINGS) * 256);
  }
}

/** @param {World} world @param {Player} p */
export function canBeHit(world, p) {
  return p.hull > 0 && world.tick >= p.shieldedUntil;
}

/** @param {World} world @param {Player} victim @param {Player} attacker @param {number} damage */
export function harm(world, victim, attacker, damage) {
  victim.hull = Math.max(0, victim.hull - damage);
  if (victim.hull > 0) return;
  victim.emit("wrecked", { by: attacker.id });
  attacker.knockouts += 1;
  earn(attacker, BOUNTY.points + Math.floor(victim.score / 4), BOUNTY.coins);
  spill(world, victim.at, victim.score);
  world.after(WRECKED_TICKS, () => victim.exists && respawn(world, victim));
}
