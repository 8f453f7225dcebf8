// Shows any value on one line. It calls no getter and no toString of the script's, and never throws.

const MAX_DEPTH = 5;
const MAX_ITEMS = 100;
const MAX_VALUES = 2000;

/**
 * By this method an object of the API says what it is and what it holds.
 * @typedef {{label: string, fields: [string, unknown][]}} Summary
 */
export const SUMMARY = Symbol("summary");

/** A test has Node's own console. */
export const SHOWN_BY_NODE = Symbol.for("nodejs.util.inspect.custom");

/** @param {any} value @returns {string | undefined} */
export function labelOf(value) {
  return typeof value === "object" && value !== null && SUMMARY in value ? value[SUMMARY]().label : undefined;
}

/** @param {unknown} value */
export function inspect(value) {
  return show(value, [], { left: MAX_VALUES });
}

/** @param {any} value @param {object[]} outer @param {{left: number}} budget @returns {string} */
function show(value, outer, budget) {
  try {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return `[Function ${value.name || "anonymous"}]`;
    if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
    if (outer.includes(value)) return labelOf(value) ?? "[Circular]";
    if (outer.length > MAX_DEPTH || budget.left <= 0) return Array.isArray(value) ? "[...]" : "{...}";
    return showObject(value, [...outer, value], budget);
  } catch {
    return "[unreadable]";
  }
}

/** @param {any} value @param {object[]} outer @param {{left: number}} budget */
function showObject(value, outer, budget) {
  const inner = (/** @type {unknown} */ part) => show(part, outer, budget);
  /** @template T @param {string} open @param {Iterable<T>} items @param {number} count @param {(item: T) => string} each */
  const listed = (open, items, count, each) => {
    const shown = [];
    for (const item of items) {
      if (shown.length === MAX_ITEMS || budget.left-- <= 0) break;
      shown.push(each(item));
    }
    if (shown.length < count) shown.push(`... ${count - shown.length} more`);
    const close = open.endsWith("[") ? "]" : "}";
    return count === 0 ? open + close : `${open} ${shown.join(", ")} ${close}`;
  };

  if (SUMMARY in value) {
    /** @type {Summary} */
    const { label, fields } = value[SUMMARY]();
    // An entity within another is only named, or one line would walk the whole world.
    const nested = outer.slice(0, -1).some((each) => SUMMARY in each);
    if (label && (nested || fields.length === 0)) return label;
    return listed(`${label} {`.trim(), fields, fields.length, ([name, part]) => `${name}: ${inner(part)}`);
  }
  if (value instanceof Error) return Error.prototype.toString.call(value);
  if (value instanceof RegExp) return RegExp.prototype.toString.call(value);
  if (value instanceof Date) return Date.prototype.toJSON.call(value) ?? "Invalid Date";
  if (Array.isArray(value)) return listed("[", value, value.length, inner);

  const kind = kindOf(value);
  if (value instanceof Map) {
    return listed(`${kind}(${value.size}) {`, value, value.size, ([key, part]) => `${inner(key)} => ${inner(part)}`);
  }
  if (value instanceof Set) return listed(`${kind}(${value.size}) {`, value, value.size, inner);
  if (value instanceof ArrayBuffer) return `${kind}(${value.byteLength})`;
  if (ArrayBuffer.isView(value) && Symbol.iterator in value) {
    const items = /** @type {Uint8Array} */ (value);
    return listed(`${kind}(${items.length}) [`, items, items.length, inner);
  }
  const names = Object.keys(value);
  return listed(kind === "Object" ? "{" : `${kind} {`, names, names.length, (name) => {
    const property = Object.getOwnPropertyDescriptor(value, name);
    const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
    return `${key}: ${property?.get ? "[Getter]" : inner(property?.value)}`;
  });
}

/** @param {object} value @returns {string} */
function kindOf(value) {
  const prototype = Object.getPrototypeOf(value);
  return (prototype && Object.getOwnPropertyDescriptor(prototype, "constructor")?.value?.name) || "Object";
}
