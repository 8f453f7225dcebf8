import { FLIGHT_TICKS, SPEED } from "./snowballs.js";
import { distance, HEADINGS, headingOf, TILE } from "./view/motion.js";

/** @import { Bot, Player, Random, World } from "cabinet" */
/** @import { Field } from "./field.js" */
/** @import { Point } from "./view/motion.js" */

const THINK_EVERY_TICKS = 4;
/** The share of lives that are spent at home, until the flag is stolen. */
const GUARDS = 0.25;
const RANGE = SPEED * FLIGHT_TICKS;
/** Open ground near the top and the bottom of the middle of the map, for raids round the side. */
const FLANKS = [
  { x: 23.5 * TILE, y: 5.5 * TILE },
  { x: 24.5 * TILE, y: 22.5 * TILE },
];

/** In each life it guards, or raids by a flank or the middle. @param {Random} random @param {Field} field @returns {Bot} */
export function bot(random, field) {
  const wobble = random.nextInt(6, 16);
  let wait = random.nextInt(THINK_EVERY_TICKS);
  let planned = false;
  let guarding = false;
  /** Where to go first. @type {Point | undefined} */
  let via;

  /** @param {Player} me */
  function plan(me) {
    planned = true;
    guarding = random.nextDouble() < GUARDS;
    via = guarding ? post(me) : FLANKS[random.nextInt(FLANKS.length + 1)];
  }

  /** Somewhere in front of the team's own flag. @param {Player} me @returns {Point} */
  function post(me) {
    const { x, y } = field.homes[me.team];
    return { x: x + (me.team === 0 ? 2 : -2) * TILE, y: y + random.nextInt(-1, 2) * 2 * TILE };
  }

  /** @param {World} world @param {Player} me @param {Point} at @returns {Point} */
  function goal(world, me, at) {
    const flags = world.with("flag").map((entity) => entity.flag);
    const ours = flags[me.team];
    const theirs = flags[1 - me.team];
    if (theirs.carrier === me) return field.homes[me.team];
    if (ours.state === "dropped" && distance(at, ours) < distance(at, theirs)) return ours;
    if (ours.carrier) guarding = false;
    if (via && distance(at, via) < TILE) via = guarding ? post(me) : undefined;
    if (theirs.state === "dropped" && !guarding) return theirs;
    // Their home is where their flag will come back to, and where a thief of ours is heading.
    return via ?? field.homes[theirs.side];
  }

  return (world, me, controls) => {
    if (wait-- > 0) return;
    wait = THINK_EVERY_TICKS - 1;
    if (!planned || me.warmth === 0) plan(me);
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
