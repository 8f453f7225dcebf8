// What the host and the browser must agree on, so that flying and firing can be predicted. Both import this file.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {radius: number}} Rock */
/** @typedef {Point & {dx: number, dy: number, firedAt: number}} Rocket where it began, and its step in each tick */

export const TICKS_PER_SECOND = 30;
export const SIZE = 12_000;
export const SIGHT = 1100;
export const SHIP_RADIUS = 34;
export const PICKUP_REACH = 62;
export const FULL_HULL = 100;
/** A heading is one of this many directions, clockwise from east. */
export const HEADINGS = 1024;
export const LASER = { range: 640, reloadTicks: 11, damage: 20 };
export const ROCKET = { speed: 27, flightTicks: 32, reloadTicks: 60, damage: 55, blast: 150 };
export const PRICES = [0, 10, 25, 50, 100, 200];

const SPEED = 12;
/** Each square of this size has at most one rock, clear of its edges. */
export const ROCK_CELL = 600;

const CELLS = SIZE / ROCK_CELL;
/** By cell. @type {(Rock | undefined)[]} */
const ROCKS = Array.from({ length: CELLS * CELLS }, (_, cell) => {
  const roll = (/** @type {number} */ salt) => scatter(cell * 4 + salt);
  if (roll(0) > 0.55) return undefined;
  const place = (/** @type {number} */ index, /** @type {number} */ salt) =>
    Math.round((index + 0.3 + 0.4 * roll(salt)) * ROCK_CELL);
  return { x: place(cell % CELLS, 1), y: place(Math.floor(cell / CELLS), 2), radius: Math.round(60 + 70 * roll(3)) };
});

/** A number from 0 to 1 that looks random, and is the same everywhere. @param {number} seed */
export function scatter(seed) {
  const once = Math.imul(seed + 1, 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
  return ((twice ^ (twice >>> 13)) >>> 0) / 2 ** 32;
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** @param {number} heading */
export function angleOf(heading) {
  return (heading / HEADINGS) * 2 * Math.PI;
}

/** @param {Point} from @param {Point} to */
export function headingTo(from, to) {
  return Math.round((Math.atan2(to.y - from.y, to.x - from.x) / (2 * Math.PI) + 1) * HEADINGS) % HEADINGS;
}

/** @param {Point} from @param {number} heading @param {number} length @returns {Point} */
export function ahead(from, heading, length) {
  return { x: from.x + Math.cos(angleOf(heading)) * length, y: from.y + Math.sin(angleOf(heading)) * length };
}

/** The nearest whole point in the arena. @param {Point} point @returns {Point} */
export function inside({ x, y }, margin = 0) {
  const clamp = (/** @type {number} */ value) => Math.max(margin, Math.min(SIZE - margin, Math.round(value)));
  return { x: clamp(x), y: clamp(y) };
}

/** Those of the cells that come this near. @param {Point} at @param {number} reach */
export function rocksAround({ x, y }, reach) {
  const cell = (/** @type {number} */ value) => Math.max(0, Math.min(CELLS - 1, Math.floor(value / ROCK_CELL)));
  /** @type {Rock[]} */
  const found = [];
  for (let row = cell(y - reach); row <= cell(y + reach); row++) {
    for (let column = cell(x - reach); column <= cell(x + reach); column++) {
      const rock = ROCKS[row * CELLS + column];
      if (rock) found.push(rock);
    }
  }
  return found;
}

/** The point, or the nearest that is this far from any rock. @param {Point} at @param {number} gap */
export function clearOfRocks(at, gap) {
  const rock = rocksAround(at, 0).find((each) => distance(each, at) < each.radius + gap);
  return inside(rock ? ahead(rock, headingTo(rock, at), rock.radius + gap) : at, gap);
}

/** One tick's flight, which slides round a rock. @param {Point} at @param {number} heading */
export function fly(at, heading) {
  return clearOfRocks(ahead(at, heading, SPEED), SHIP_RADIUS);
}

/**
 * Where a laser ends, and the first of these ships that it meets on the way.
 * @template {Point} Ship
 * @param {Point} from @param {number} heading @param {Ship[]} ships
 * @returns {{to: Point, struck: Ship | undefined}}
 */
export function trace(from, heading, ships) {
  const way = ahead({ x: 0, y: 0 }, heading, 1);
  /** @param {Point} centre @param {number} radius */
  function reach(centre, radius) {
    const along = (centre.x - from.x) * way.x + (centre.y - from.y) * way.y;
    const depth = radius ** 2 - (distance(from, centre) ** 2 - along ** 2);
    return along < 0 || depth < 0 ? Number.POSITIVE_INFINITY : Math.max(0, along - Math.sqrt(depth));
  }
  let length = Math.min(LASER.range, ...rocksAround(from, LASER.range).map((rock) => reach(rock, rock.radius)));
  let struck;
  for (const ship of ships) {
    if (reach(ship, SHIP_RADIUS) >= length) continue;
    length = reach(ship, SHIP_RADIUS);
    struck = ship;
  }
  return { to: ahead(from, heading, length), struck };
}

/** @param {Point} from @param {number} heading @param {number} tick @returns {Rocket} */
export function launch({ x, y }, heading, tick) {
  const step = ahead({ x: 0, y: 0 }, heading, ROCKET.speed);
  return { x, y, dx: Math.round(step.x), dy: Math.round(step.y), firedAt: tick };
}

/** A rocket is sent once, since its flight follows from the time. @param {Rocket} rocket @param {number} tick @returns {Point} */
export function rocketAt({ x, y, dx, dy, firedAt }, tick) {
  return { x: x + dx * (tick - firedAt), y: y + dy * (tick - firedAt) };
}

/** @param {Point} at */
export function isSolid(at) {
  return (
    at.x < 0 ||
    at.y < 0 ||
    at.x > SIZE ||
    at.y > SIZE ||
    rocksAround(at, 0).some((rock) => distance(rock, at) < rock.radius)
  );
}
