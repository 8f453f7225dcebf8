// The module that scripts import as "cabinet". It is documented in cabinet.d.ts.

const host = globalThis.cabinetHost;

export const { range, real, bool, text, choice, optional, list, entity, player, grid, map } = host;
export const { HIGH, MEDIUM, LOW, EVERYONE, OWNER, TEAM, TARGETERS, where, within } = host;

export class Grid {
  /** @param {number} width @param {string} cells a character for each, row by row */
  constructor(width, cells) {
    this.width = width;
    this.height = cells.length / width;
    this.cells = cells;
    Object.freeze(this);
  }

  /** @param {number} width @param {number} height @param {(x: number, y: number) => number} cellAt */
  static of(width, height, cellAt) {
    const cells = Array.from({ length: width * height }, (_, i) => cell(cellAt(i % width, Math.floor(i / width))));
    return new Grid(width, cells.join(""));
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
    return new Grid(this.width, this.cells.slice(0, index) + cell(value) + this.cells.slice(index + 1));
  }

  /** @param {number} x @param {number} y */
  #index(x, y) {
    if ((x | 0) === x && (y | 0) === y && this.contains(x, y)) return y * this.width + x;
    throw new RangeError(`a grid of ${this.width} by ${this.height} has no cell at ${x}, ${y}`);
  }
}

/** @param {number} value */
function cell(value) {
  if ((value & 255) !== value) throw new RangeError(`a cell holds 0 to 255, not ${value}`);
  return String.fromCharCode(value);
}
