import { earn } from "./purse.js";
import { ahead, clearOfRocks, FULL_HULL, HEADINGS, PICKUP_REACH, SHIP_RADIUS, SIZE } from "./view/space.js";

/** @import { World } from "cabinet" */
/** @import { Point } from "./view/space.js" */

/** There are always this many: one that is taken turns up elsewhere. */
const SPARKS = 5000;
const COIN_EVERY = 25;
const HEALS = 2;
const SPILL = { least: 6, most: 40, radius: 170 };

/** @param {World} world */
export function somewhere({ random }) {
  return clearOfRocks({ x: random.nextInt(SIZE), y: random.nextInt(SIZE) }, SHIP_RADIUS);
}

/** @param {World} world */
export function scatterSparks(world) {
  for (let i = 0; i < SPARKS; i++)
    world.spawn({ spark: { ...somewhere(world), kind: i % COIN_EVERY ? "spark" : "coin" } });
}

/** @param {World} world */
export function collect(world) {
  for (const p of world.players) {
    if (p.hull === 0) continue;
    for (const found of world.near(p.at, PICKUP_REACH, "spark")) {
      const { kind } = found.spark;
      earn(p, 1, kind === "coin" ? 1 : 0);
      p.hull = Math.min(FULL_HULL, p.hull + HEALS);
      found.spark = { ...somewhere(world), kind };
    }
  }
}

/** Gathers sparks around a wreck, the more the higher its score was. @param {World} world @param {Point} at @param {number} score */
export function spill(world, at, score) {
  const { random } = world;
  const all = world.with("spark");
  for (let left = Math.min(SPILL.most, SPILL.least + Math.floor(score / 5)); left > 0; left--) {
    const moved = all[random.nextInt(all.length)];
    const near = ahead(at, random.nextInt(HEADINGS), random.nextInt(SPILL.radius));
    moved.spark = { ...clearOfRocks(near, SHIP_RADIUS), kind: moved.spark.kind };
  }
}
