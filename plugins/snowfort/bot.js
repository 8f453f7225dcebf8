import { FLIGHT_TICKS, SPEED } from "./snowballs.js";
import { distance, HEADINGS, headingOf, TILE } from "./view/motion.js";

/** @import { Bot, Player, Random, World } from "cabinet" */
/** @import { Field } from "./field.js" */
/** @import { Point } from "./view/motion.js" */

const THINK_EVERY_TICKS = 4;
const RANGE = SPEED * FLIGHT_TICKS;
/** Open ground near the top and the bottom of the middle of the map, for raids round the side. */
const FLANKS = [
  { x: 23.5 * TILE, y: 5.5 * TILE },
  { x: 24.5 * TILE, y: 22.5 * TILE },
];

/** A raider, who takes a flank or the middle, and turns back for a dropped flag. @param {Random} random @param {Field} field @returns {Bot} */
export function bot(random, field) {
  const wobble = random.nextInt(6, 16);
  let wait = random.nextInt(THINK_EVERY_TICKS);
  /** @type {Point | undefined} */
  let flank;

  /** @param {World} world @param {Player} me @param {Point} at @returns {Point} */
  function goal(world, me, at) {
    const flags = world.with("flag").map((entity) => entity.flag);
    const ours = flags[me.team];
    const theirs = flags[1 - me.team];
    if (theirs.carrier === me) return field.homes[me.team];
    if (ours.state === "dropped" && distance(at, ours) < distance(at, theirs)) return ours;
    if (flank && distance(at, flank) < 2 * TILE) flank = undefined;
    if (theirs.state === "dropped") return theirs;
    // Their home is where their flag will come back to, and where a thief of ours is heading.
    return flank ?? field.homes[theirs.side];
  }

  return (world, me, controls) => {
    if (wait-- > 0) return;
    wait = THINK_EVERY_TICKS - 1;
    if (me.warmth === 0) flank = FLANKS[random.nextInt(FLANKS.length + 1)];
    const { at } = me;
    const next = field.waypoint(at, goal(world, me, at));
    const foe = nearestFoe(world, me, at);
    controls.hold("walk", toward(at, next, random.nextInt(-10, 11)));
    controls.hold("aim", foe ? toward(at, foe, random.nextInt(-wobble, wobble + 1)) : null);
  };
}

/** @param {World} world @param {Player} me @param {Point} at @returns {Point | undefined} */
function nearestFoe(world, me, at) {
  const { team } = me;
  let nearest;
  for (const other of world.with("warmth")) {
    if (other.team === team || other.warmth === 0) continue;
    const there = other.at;
    if (distance(at, there) < (nearest ? distance(at, nearest) : RANGE)) nearest = there;
  }
  return nearest;
}

/** @param {Point} from @param {Point} to @param {number} error */
function toward(from, to, error) {
  return (headingOf(to.x - from.x, to.y - from.y) + error + HEADINGS) % HEADINGS;
}
