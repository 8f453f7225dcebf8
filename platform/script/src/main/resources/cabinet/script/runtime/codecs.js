// What a script describes its values with. A codec only says what a value is; values.js checks and carries them.
import * as expect from "./expect.js";
import { Misuse } from "./expect.js";
import { MAX_CELL } from "./grid.js";
import { SUMMARY } from "./inspect.js";

const MAX_NESTING = 16;
const MAX_SIZE = 65_535;
const MAX_CHOICES = 256;
const MAX_GRID_CELLS = 65_536;

/**
 * As a schema has it, but for `map`, of which the host knows nothing.
 * @typedef {{type: "int" | "float", min: number, max: number}
 *   | {type: "bool"}
 *   | {type: "entity" | "player"}
 *   | {type: "string", maxBytes: number}
 *   | {type: "enum", values: string[]}
 *   | {type: "optional", of: Shape}
 *   | {type: "list", max: number, of: Shape}
 *   | {type: "struct", fields: {name: string, codec: Shape}[]}
 *   | {type: "grid", width: number, height: number, max: number}
 *   | {type: "map", of: Shape, decode: Function, encode: Function, toJSON: () => unknown}} Shape
 */

class Codec {
  #shape;

  /** @param {Shape} shape */
  constructor(shape) {
    this.#shape = shape;
  }

  [SUMMARY]() {
    return { label: "a codec", fields: [] };
  }

  /** @param {object} codec @returns {Shape | undefined} */
  static shapeOf(codec) {
    return #shape in codec ? codec.#shape : undefined;
  }
}

/**
 * Takes a codec as a script writes it: one made here, or for a record an object of them.
 * @param {unknown} codec @param {string} where @returns {Shape}
 */
export function shapeOf(codec, where, depth = 0) {
  if (typeof codec === "function")
    throw new Misuse(`${where} is made by a call; write ${codec.name}(), not ${codec.name}`);
  if (typeof codec !== "object" || codec === null) {
    throw expect.not(where, "a call such as range(0, 9), or an object of codecs", codec);
  }
  if (depth > MAX_NESTING) throw new Misuse(`codecs nest more than ${MAX_NESTING} deep`);
  const fields = () =>
    Object.entries(codec).map(([name, field]) => ({ name, codec: shapeOf(field, `${where}.${name}`, depth + 1) }));
  return Codec.shapeOf(codec) ?? { type: "struct", fields: fields() };
}

/** @param {number} min @param {number} max */
export function range(min, max) {
  if (max === undefined) throw new Misuse("range takes the lowest and the highest, as in range(0, 999)");
  if (expect.whole("range", min) > expect.whole("range", max)) {
    throw new Misuse(`a range cannot run from ${min} down to ${max}`);
  }
  return new Codec({ type: "int", min, max });
}

/** @param {number} min @param {number} max */
export function real(min, max) {
  if (max === undefined) throw new Misuse("real takes the lowest and the highest, as in real(0, 1)");
  const bounds = [expect.number("real", min), expect.number("real", max)];
  if (min > max || !bounds.every((bound) => Number.isFinite(Math.fround(bound)))) {
    throw new Misuse(`a real needs finite bounds in rising order, not ${min} and ${max}`);
  }
  return new Codec({ type: "float", min, max });
}

export function bool() {
  return new Codec({ type: "bool" });
}

/** @param {number} maxBytes */
export function text(maxBytes) {
  return new Codec({ type: "string", maxBytes: expect.between("the size of a text", 1, MAX_SIZE, maxBytes) });
}

/** @param {string[]} names */
export function choice(...names) {
  if (Array.isArray(names[0])) throw new Misuse("choice takes its names one by one, as in choice(...names)");
  for (const name of names) expect.text("choice", name);
  expect.between("the number of names in a choice", 1, MAX_CHOICES, names.length);
  if (new Set(names).size < names.length) throw new Misuse("a choice needs a different name for each value");
  return new Codec({ type: "enum", values: names });
}

/** @param {unknown} value */
export function optional(value) {
  return new Codec({ type: "optional", of: shapeOf(value, "what optional holds") });
}

/** @param {number} maxSize @param {unknown} element */
export function list(maxSize, element) {
  if (typeof maxSize !== "number") throw new Misuse("list takes its size first, as in list(10, range(0, 9))");
  return new Codec({
    type: "list",
    max: expect.between("the size of a list", 1, MAX_SIZE, maxSize),
    of: shapeOf(element, "what list holds"),
  });
}

export function entity() {
  return new Codec({ type: "entity" });
}

export function player() {
  return new Codec({ type: "player" });
}

/** @param {number} width @param {number} height @param {number} max */
export function grid(width, height, max) {
  if (expect.whole("grid", width) < 1 || expect.whole("grid", height) < 1 || width * height > MAX_GRID_CELLS) {
    throw new Misuse(`a grid has 1 to ${MAX_GRID_CELLS} cells, not ${width} by ${height}`);
  }
  return new Codec({
    type: "grid",
    width,
    height,
    max: expect.between("the highest cell of a grid", 0, MAX_CELL, max),
  });
}

/** @param {unknown} sentAs @param {Function} decode @param {Function} encode */
export function map(sentAs, decode, encode) {
  const of = shapeOf(sentAs, "what map sends");
  expect.callable("the decode of map", decode);
  expect.callable("the encode of map", encode);
  return new Codec({ type: "map", of, decode, encode, toJSON: () => ("toJSON" in of ? of.toJSON() : of) });
}
