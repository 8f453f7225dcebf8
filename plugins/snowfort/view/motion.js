// What the host and the browser must agree on, so that a player's own steps can be predicted. Both import this file.

/** @typedef {{x: number, y: number}} Point in hundredths of a tile */
/** @typedef {(column: number, row: number) => number} TileAt */

export const TICKS_PER_SECOND = 30;
export const TILE = 100;
export const COLUMNS = 48;
export const ROWS = 28;
export const SIGHT = 9 * TILE;
export const FULL_WARMTH = 3;
/** A heading is one of this many directions, clockwise from east. */
export const HEADINGS = 256;

/** In the order of the sprite sheet's first row. Everything from TREE on is solid. */
export const [SNOW, ICE, TREE, ROCK, WALL, CRACKED] = [0, 1, 2, 3, 4, 5];

const HALF_WIDTH = 30;
const STRIDE = 16;
const ON_ICE = 1.5;
const WITH_FLAG = 0.85;

/** @param {number} position */
export function cellOf(position) {
  return (position / TILE) | 0;
}

/** @param {number} dx @param {number} dy */
export function headingOf(dx, dy) {
  return Math.round((Math.atan2(dy, dx) / (2 * Math.PI)) * HEADINGS + HEADINGS) % HEADINGS;
}

/** @param {number} heading @param {number} length @returns {Point} */
export function along(heading, length) {
  const angle = (heading / HEADINGS) * 2 * Math.PI;
  return { x: Math.round(Math.cos(angle) * length), y: Math.round(Math.sin(angle) * length) };
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/**
 * One tick's walk. Each axis is tried alone, which slides a player along a wall.
 * @param {Point} at @param {number} heading @param {boolean} carrying @param {TileAt} tileAt @returns {Point}
 */
export function walk(at, heading, carrying, tileAt) {
  const ground = tileAt(cellOf(at.x), cellOf(at.y)) === ICE ? ON_ICE : 1;
  const step = along(heading, STRIDE * ground * (carrying ? WITH_FLAG : 1));
  const x = fits(at.x + step.x, at.y, tileAt) ? at.x + step.x : at.x;
  const y = fits(x, at.y + step.y, tileAt) ? at.y + step.y : at.y;
  return { x, y };
}

/** @param {number} x @param {number} y @param {TileAt} tileAt */
function fits(x, y, tileAt) {
  const left = cellOf(x - HALF_WIDTH);
  const right = cellOf(x + HALF_WIDTH);
  const top = cellOf(y - HALF_WIDTH);
  const bottom = cellOf(y + HALF_WIDTH);
  return (
    tileAt(left, top) < TREE && tileAt(right, top) < TREE && tileAt(left, bottom) < TREE && tileAt(right, bottom) < TREE
  );
}
