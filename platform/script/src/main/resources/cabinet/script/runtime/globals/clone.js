import { Face } from "../face.js";
import { Grid } from "../grid.js";

const BuiltInDate = Date;

/** As the web has it. A copy of one of the world's records can be changed; an entity and a Grid stand for themselves. @template T @param {T} value @returns {T} */
export function structuredClone(value) {
  return copyOf(value, new Map());
}

/** @param {any} value @param {Map<object, any>} copies @returns {any} */
function copyOf(value, copies) {
  if (typeof value === "function" || typeof value === "symbol") {
    throw Object.assign(new Error(`a ${typeof value} cannot be cloned`), { name: "DataCloneError" });
  }
  if (typeof value !== "object" || value === null || Face.is(value) || value instanceof Grid) return value;
  if (copies.has(value)) return copies.get(value);
  const whole = wholeCopyOf(value, copies);
  /** @type {any} */
  const copy = whole ?? (Array.isArray(value) ? new Array(value.length) : emptyCopyOf(value));
  copies.set(value, copy);
  if (whole) return copy;
  if (value instanceof Map) {
    for (const [key, part] of value) copy.set(copyOf(key, copies), copyOf(part, copies));
  } else if (value instanceof Set) {
    for (const part of value) copy.add(copyOf(part, copies));
  } else {
    for (const [name, part] of Object.entries(value)) {
      Object.defineProperty(copy, name, {
        value: copyOf(part, copies),
        writable: true,
        enumerable: true,
        configurable: true,
      });
    }
  }
  return copy;
}

/** @param {object} value */
function emptyCopyOf(value) {
  return value instanceof Map ? new Map() : value instanceof Set ? new Set() : {};
}

/** Of the built-in objects that hold no others. @param {any} value @param {Map<object, any>} copies */
function wholeCopyOf(value, copies) {
  if (value instanceof BuiltInDate) return new BuiltInDate(value.getTime());
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Error) return Object.assign(new Error(value.message), { name: value.name });
  if (!ArrayBuffer.isView(value)) return undefined;
  const View = /** @type {Uint8ArrayConstructor} */ (value.constructor);
  const length = "length" in value ? Number(value.length) : value.byteLength;
  return new View(copyOf(value.buffer, copies), value.byteOffset, length);
}
