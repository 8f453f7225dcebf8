import { dropFlag } from "./flags.js";
import { along, CRACKED, cellOf, distance, SNOW, TICKS_PER_SECOND, TILE, TREE, WALL } from "./view/motion.js";

/** @import { Entity, Player, World } from "cabinet" */

/** In hundredths of a tile for each tick. It is under twice REACH, so that a snowball skips nobody. */
export const SPEED = 42;
export const FLIGHT_TICKS = 17;
const REACH = 42;
const RELOAD_TICKS = 15;
const FROZEN_TICKS = 4 * TICKS_PER_SECOND;
const REBUILD_TICKS = 25 * TICKS_PER_SECOND;

/** @param {World} world */
export function throwSnowballs(world) {
  const { tick } = world;
  for (const p of world.players) {
    const { aim } = p.input;
    if (aim === null || tick < p.throwsAt || p.warmth === 0) continue;
    const { x: dx, y: dy } = along(aim, SPEED);
    p.spawn({ at: p.at, snowball: { dx, dy, meltsAt: tick + FLIGHT_TICKS } });
    p.throwsAt = tick + RELOAD_TICKS;
  }
}

/** @param {World} world */
export function fly(world) {
  const balls = world.with("snowball");
  if (balls.length === 0) return;
  // Read once, not once for each snowball: every read of a component crosses into Java.
  const targets = world.players.map((p) => ({ p, at: p.at, team: p.team }));
  for (const ball of balls) {
    const { at: from, snowball, owner } = ball;
    const { team } = owner;
    const at = { x: from.x + snowball.dx, y: from.y + snowball.dy };
    const hit = targets.find((it) => it.team !== team && distance(it.at, at) < REACH && it.p.warmth > 0);
    if (hit) chill(world, hit.p, owner);
    if (hit || strikes(world, cellOf(at.x), cellOf(at.y)) || world.tick >= snowball.meltsAt) burst(ball, at);
    else ball.at = at;
  }
}

/** @param {Entity} ball @param {{x: number, y: number}} at */
function burst(ball, at) {
  ball.emit("splat", at);
  ball.despawn();
}

/** @param {World} world @param {Player} victim @param {Player} thrower */
function chill(world, victim, thrower) {
  victim.warmth -= 1;
  if (victim.warmth > 0) return;
  victim.thawsAt = world.tick + FROZEN_TICKS;
  thrower.freezes += 1;
  victim.emit("frozen", { by: thrower });
  dropFlag(world, victim);
}

/** Whether the tile stops a snowball. A snow wall suffers for it. @param {World} world @param {number} x @param {number} y */
function strikes(world, x, y) {
  const tile = world.land.get(x, y);
  if (tile === WALL) world.land = world.land.with(x, y, CRACKED);
  if (tile === CRACKED) {
    world.land = world.land.with(x, y, SNOW);
    world.after(REBUILD_TICKS, () => rebuild(world, x, y));
  }
  return tile >= TREE;
}

/** Puts a wall back, once it would bury no player or flag. @param {World} world @param {number} x @param {number} y */
function rebuild(world, x, y) {
  const centre = { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE };
  const things = [...world.players.map((p) => p.at), ...world.with("flag").map((entity) => entity.flag)];
  if (things.some((at) => distance(at, centre) < 1.5 * TILE)) world.after(TICKS_PER_SECOND, () => rebuild(world, x, y));
  else world.land = world.land.with(x, y, WALL);
}
