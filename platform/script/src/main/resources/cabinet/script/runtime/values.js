// Checks a script's values as they are handed over, so that an error names the line that made it, and carries them to and
// from the host.
import * as expect from "./expect.js";
import { Misuse, not } from "./expect.js";
import { stateOf } from "./face.js";
import { Grid } from "./grid.js";
import { recordCarrier } from "./records.js";

/** @import { Shape } from "./codecs.js" */
/** @import { NumberReader, NumberWriter } from "./numbers.js" */

/**
 * @typedef {object} Carrier
 * @property {(value: any, out: NumberWriter, before?: any) => any} take checks and writes a value, and returns its frozen copy
 * @property {(from: NumberReader) => any} read throws if the value names a missing entity, or the game's `decode` does
 */

/** In place of a count of changed cells. */
const WHOLE_GRID = -1;

/**
 * @param {Shape} shape
 * @param {string} where the value's name, for errors
 * @param {boolean} strict whether reading a field that a record lacks is an error
 * @returns {Carrier}
 */
export function carrierOf(shape, where, strict) {
  switch (shape.type) {
    case "int":
      return wholeNumber(shape, where);
    case "float":
      return realNumber(shape, where);
    case "bool":
      return boolean(where);
    case "string":
      return text(shape.maxBytes, where);
    case "enum":
      return choice(shape.values, where);
    case "entity":
    case "player":
      return reference(shape.type, where);
    case "optional":
      return optional(carrierOf(shape.of, where, strict));
    case "list":
      return list(shape.max, carrierOf(shape.of, where, strict), where);
    case "struct":
      return recordCarrier(
        shape.fields,
        (field) => carrierOf(field.codec, `${where}.${field.name}`, strict),
        where,
        strict,
      );
    case "grid":
      return grid(shape, where);
    case "map":
      return mapped(shape, carrierOf(shape.of, where, strict));
  }
}

/** Whether a value is wholly the runtime's own, and so cannot have changed since it was taken. @param {Shape} shape @returns {boolean} */
export function isFrozen(shape) {
  if (shape.type === "struct") return shape.fields.every((field) => isFrozen(field.codec));
  return shape.type !== "map" && (!("of" in shape) || isFrozen(shape.of));
}

/** @param {{min: number, max: number}} bounds @param {string} where @returns {Carrier} */
function wholeNumber({ min, max }, where) {
  return {
    take(value, out) {
      const fits = typeof value === "number" && (value | 0) === value && value >= min && value <= max;
      if (!fits) expect.between(where, min, max, value);
      out.push(value);
      return value | 0;
    },
    read: (from) => from.numbers[from.at++] | 0,
  };
}

/** @param {{min: number, max: number}} bounds @param {string} where @returns {Carrier} */
function realNumber({ min, max }, where) {
  return {
    take(value, out) {
      if (typeof value !== "number" || !(value >= min && value <= max)) {
        throw not(where, `${min} to ${max}`, expect.number(where, value));
      }
      out.push(value);
      return value;
    },
    read: (from) => (from.asSent ? Math.max(min, Math.min(max, Math.fround(from.next()))) : from.next()),
  };
}

/** @param {string} where @returns {Carrier} */
function boolean(where) {
  return {
    take(value, out) {
      out.push(expect.bool(where, value) ? 1 : 0);
      return value;
    },
    read: (from) => from.next() === 1,
  };
}

/** @param {number} maxBytes @param {string} where @returns {Carrier} */
function text(maxBytes, where) {
  return {
    take(value, out) {
      const { length } = expect.text(where, value);
      const tooLong = length > maxBytes || (3 * length > maxBytes && new TextEncoder().encode(value).length > maxBytes);
      if (tooLong)
        throw not(where, `up to ${maxBytes} bytes of UTF-8`, value, "shorten it, or raise the size of its text()");
      out.push(length);
      for (let i = 0; i < length; i++) out.push(value.charCodeAt(i));
      return value;
    },
    read: (from) => from.text(),
  };
}

/** @param {string[]} names @param {string} where @returns {Carrier} */
function choice(names, where) {
  return {
    take(value, out) {
      const index = names.indexOf(value);
      if (index < 0) throw not(where, `one of ${names.join(", ")}`, value);
      out.push(index);
      return value;
    },
    read: (from) => names[from.whole()],
  };
}

/** @param {"entity" | "player"} kind @param {string} where @returns {Carrier} */
function reference(kind, where) {
  return {
    take(value, out) {
      out.push(stateOf(where, kind, value).id);
      return value;
    },
    read(from) {
      const id = from.whole();
      const entity = from.world.entities.get(id);
      if (entity && (entity.exists || !from.asSent)) return entity.face;
      throw new Misuse(`${where} names entity ${id}, which does not exist`);
    },
  };
}

/** @param {Carrier} present @returns {Carrier} */
function optional(present) {
  return {
    take(value, out) {
      const absent = value === null || value === undefined;
      out.push(absent ? 0 : 1);
      return absent ? null : present.take(value, out);
    },
    read: (from) => (from.next() === 1 ? present.read(from) : null),
  };
}

/** @param {number} maxSize @param {Carrier} element @param {string} where @returns {Carrier} */
function list(maxSize, element, where) {
  return {
    take(value, out) {
      const length = Array.isArray(value) || ArrayBuffer.isView(value) ? /** @type {any} */ (value).length : undefined;
      if (length === undefined) throw not(where, "an array", value);
      if (length > maxSize) throw new Misuse(`${where} takes an array of up to ${maxSize}, not of ${length}`);
      out.push(length);
      const copy = [];
      for (let i = 0; i < length; i++) copy.push(element.take(value[i], out));
      return Object.freeze(copy);
    },
    read(from) {
      const copy = [];
      for (let left = from.whole(); left > 0; left--) copy.push(element.read(from));
      return Object.freeze(copy);
    },
  };
}

/** One that was made from the component's last value goes as its changed cells. @param {{width: number, height: number, max: number}} size @param {string} where @returns {Carrier} */
function grid({ width, height, max }, where) {
  return {
    take(value, out, before) {
      if (!(value instanceof Grid) || value.width !== width || value.height !== height) {
        throw not(where, `a Grid of ${width} by ${height}`, value);
      }
      const above = Grid.cellAbove(value, max);
      if (above !== undefined) throw not(where, `cells up to ${max}`, above, "raise the third argument of its grid()");
      const { cells } = value;
      const changes = before === undefined ? undefined : Grid.changes(before, value);
      out.push(changes?.length ?? WHOLE_GRID);
      if (!changes) for (let i = 0; i < cells.length; i++) out.push(cells.charCodeAt(i));
      for (const index of changes ?? []) {
        out.push(index);
        out.push(cells.charCodeAt(index));
      }
      return value;
    },
    read: (from) => Grid.of(width, height, () => from.whole()),
  };
}

/** @param {{decode: Function, encode: Function}} functions @param {Carrier} sent @returns {Carrier} */
function mapped({ decode, encode }, sent) {
  return {
    take: (value, out) => decode(sent.take(encode(value), out)) ?? null,
    read: (from) => decode(sent.read(from)) ?? null,
  };
}
