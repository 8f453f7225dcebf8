import { canBeHit } from "./ships.js";
import { distance, HEADINGS, headingTo, LASER, SIZE } from "./view/space.js";

/** @import { Bot, Random } from "cabinet" */

const THINKS_EVERY_TICKS = 8;
const NOTICES_SPARKS = 260;
const FLEES_BELOW_HULL = 35;

/** Grazes on sparks, circles whoever comes near, and flees when hurt. @param {Random} random @returns {Bot} */
export function bot(random) {
  const wobble = random.nextInt(18, 50);
  const nerve = random.nextInt(350, LASER.range);
  let wait = random.nextInt(THINKS_EVERY_TICKS);
  let side = 1;
  let goal = anywhere();

  function anywhere() {
    return { x: random.nextInt(SIZE), y: random.nextInt(SIZE) };
  }

  /** @param {number} heading @param {number} by */
  const turned = (heading, by) => (heading + Math.round(by) + HEADINGS) % HEADINGS;

  return (world, me, controls) => {
    if (wait-- > 0) return;
    wait = THINKS_EVERY_TICKS - 1;
    const { at } = me;
    const foe = world.near(at, nerve, "at").find((ship) => ship !== me && canBeHit(world, ship.owner));
    controls.hold("fire", {
      laser: Boolean(foe) && random.nextInt(3) > 0,
      rocket: Boolean(foe) && random.nextInt(12) === 0,
    });
    if (foe) {
      if (random.nextInt(6) === 0) side = -side;
      const toward = headingTo(at, foe.at);
      const swerve = me.hull < FLEES_BELOW_HULL ? 0.45 : distance(at, foe.at) > nerve * 0.7 ? 0.12 : 0.27;
      controls.hold("aim", turned(toward, random.nextInt(-wobble, wobble + 1)));
      controls.hold("move", turned(toward, side * swerve * HEADINGS));
      return;
    }
    if (distance(at, goal) < NOTICES_SPARKS || random.nextInt(60) === 0) goal = anywhere();
    const spark = world
      .near(at, NOTICES_SPARKS, "spark")
      .find((each) => distance(each.spark, goal) < distance(at, goal));
    const heading = headingTo(at, spark?.spark ?? goal);
    controls.hold("aim", heading);
    controls.hold("move", heading);
  };
}
