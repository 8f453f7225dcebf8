import { canBeHit, harm } from "./ships.js";
import { inside, isSolid, LASER, launch, ROCKET, rocketAt, SHIP_RADIUS, trace } from "./view/space.js";

/** @import { Player, World } from "cabinet" */
/** @import { Point } from "./view/space.js" */

/** How far a ship can have flown since a shooter saw it. */
const DRIFT = 200;
const FUSE = SHIP_RADIUS + 14;

/** @param {World} world */
export function fire(world) {
  const { tick } = world;
  for (const p of world.players) {
    const { fire: triggers, aim } = p.input;
    const laser = triggers.laser && tick >= p.reloaded.laser;
    const rocket = triggers.rocket && tick >= p.reloaded.rocket;
    if (p.hull === 0 || !(laser || rocket)) continue;
    if (tick < p.shieldedUntil) p.shieldedUntil = tick;
    if (laser) {
      p.reloaded = { ...p.reloaded, laser: tick + LASER.reloadTicks };
      shootLaser(world, p, aim);
    }
    if (rocket) {
      p.reloaded = { ...p.reloaded, rocket: tick + ROCKET.reloadTicks };
      p.spawn({ rocket: launch(p.at, aim, tick) });
    }
  }
}

/** It hits what the shooter's screen showed. @param {World} world @param {Player} shooter @param {number} aim */
function shootLaser(world, shooter, aim) {
  const shown = targetsNear(world, shooter.at, LASER.range + DRIFT, shooter).flatMap((ship) => {
    const at = shooter.saw(ship, "at");
    return at ? [{ ...at, ship }] : [];
  });
  const { to, struck } = trace(shooter.at, aim, shown);
  shooter.emit("beam", { ...inside(to), hit: struck !== undefined });
  if (struck) harm(world, struck.ship, shooter, LASER.damage);
}

/** @param {World} world */
export function flyRockets(world) {
  for (const flying of world.with("rocket")) {
    const { rocket, owner } = flying;
    const at = rocketAt(rocket, world.tick);
    const spent = world.tick - rocket.firedAt >= ROCKET.flightTicks;
    if (!spent && !isSolid(at) && targetsNear(world, at, FUSE, owner).length === 0) continue;
    for (const ship of targetsNear(world, at, ROCKET.blast, owner)) harm(world, ship, owner, ROCKET.damage);
    flying.emit("blast", inside(at));
    flying.despawn();
  }
}

/** @param {World} world @param {Point} at @param {number} radius @param {Player} attacker */
function targetsNear(world, at, radius, attacker) {
  return world
    .near(at, radius, "at")
    .map((ship) => ship.owner)
    .filter((ship) => ship !== attacker && canBeHit(world, ship));
}
