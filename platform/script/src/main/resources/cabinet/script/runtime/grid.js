import * as expect from "./expect.js";
import { Misuse, not } from "./expect.js";
import { inspect, SHOWN_BY_NODE, SUMMARY } from "./inspect.js";
import { tilesOf } from "./tiled.js";

export const MAX_CELL = 65_535;

/** Past this many, a grid is handed over whole. */
const MAX_TRAIL = 256;

/**
 * The cells that were changed on the way to a grid, latest first. A link also stands for the grid that it led to, without
 * keeping that in memory.
 * @typedef {{index: number, earlier: Trail | null, length: number}} Trail
 */

export class Grid {
  #highest;
  #trail;

  /**
   * @param {number} width
   * @param {string} cells a character for each, row by row
   * @param {number} highest no cell is above it
   * @param {Trail} trail
   */
  constructor(width, cells, highest = MAX_CELL, trail = { index: 0, earlier: null, length: 0 }) {
    this.width = width;
    this.height = cells.length / width;
    this.cells = cells;
    this.#highest = highest;
    this.#trail = trail;
    Object.freeze(this);
  }

  /** @param {number} width @param {number} height @param {(x: number, y: number) => number} cellAt */
  static of(width, height, cellAt) {
    if (expect.whole("the width of Grid.of", width) < 1 || expect.whole("the height of Grid.of", height) < 1) {
      throw new Misuse(`a grid cannot be ${width} by ${height}`);
    }
    expect.callable("the third argument of Grid.of", cellAt);
    const cells = [];
    let highest = 0;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const value = cellAt(x, y);
        cells.push(cell(value));
        if (value > highest) highest = value;
      }
    }
    return new Grid(width, cells.join(""), highest);
  }

  /** @param {unknown} map @param {string} [layer] */
  static ofTiles(map, layer) {
    const { width, height, tiles } = tilesOf(map, layer);
    return Grid.of(width, height, (x, y) => tiles[y * width + x]);
  }

  /** @param {number} x @param {number} y */
  contains(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** @param {number} x @param {number} y */
  get(x, y) {
    return this.cells.charCodeAt(this.#index(x, y));
  }

  /** @param {number} x @param {number} y @param {number} value */
  with(x, y, value) {
    const index = this.#index(x, y);
    const cells = this.cells.slice(0, index) + cell(value) + this.cells.slice(index + 1);
    const earlier = this.#trail;
    const trail = earlier.length < MAX_TRAIL ? { index, earlier, length: earlier.length + 1 } : undefined;
    return new Grid(this.width, cells, Math.max(this.#highest, value), trail);
  }

  set() {
    throw new Misuse("a Grid never changes; assign a new one, as in world.land = world.land.with(x, y, cell)");
  }

  [SUMMARY]() {
    const row = (/** @type {number} */ y) => Array.from({ length: this.width }, (_, x) => this.get(x, y));
    const fields = Array.from({ length: this.height }, (_, y) => [y, row(y)]);
    return { label: `a Grid of ${this.width} by ${this.height}`, fields };
  }

  [SHOWN_BY_NODE]() {
    return inspect(this);
  }

  /** The first cell above the limit, if any. @param {Grid} grid @param {number} max */
  static cellAbove(grid, max) {
    if (grid.#highest <= max) return undefined;
    for (let i = 0; i < grid.cells.length; i++) if (grid.cells.charCodeAt(i) > max) return grid.cells.charCodeAt(i);
    return undefined;
  }

  /** The indexes of the cells that may differ; undefined unless that is known. @param {Grid} from @param {Grid} to */
  static changes(from, to) {
    const indexes = [];
    for (let /** @type {Trail | null} */ link = to.#trail; link !== null; link = link.earlier) {
      if (link === from.#trail) return indexes;
      indexes.push(link.index);
    }
    return from.cells === to.cells ? [] : undefined;
  }

  /** @param {number} x @param {number} y */
  #index(x, y) {
    if ((x | 0) === x && (y | 0) === y && this.contains(x, y)) return y * this.width + x;
    const advice = this.contains(x, y) ? "round them down with Math.floor" : "ask contains(x, y) first";
    throw new RangeError(`a grid of ${this.width} by ${this.height} has no cell at ${x}, ${y}; ${advice}`);
  }
}

/** @param {number} value */
function cell(value) {
  if ((value & MAX_CELL) === value) return String.fromCharCode(value);
  const flipped = value >= 2 ** 28 ? "if it is a flipped tile of Tiled's, use Grid.ofTiles" : undefined;
  throw not("a cell", `a whole number from 0 to ${MAX_CELL}`, value, flipped);
}
