// Runs before any script. It takes away what would make a match unrepeatable, and exports what the host needs to
// make native values.

import { Grid } from "cabinet";

const { log } = globalThis.cabinetHost;
const { freeze, keys } = Object;

for (const name of ["cabinetHost", "WeakRef", "FinalizationRegistry", "Atomics", "SharedArrayBuffer", "Temporal"]) {
  delete globalThis[name];
}
Object.defineProperty(globalThis, "Date", { get: refusal("a game has no clock; count world.tick") });
Math.random = refusal("Math.random would make a match unrepeatable; use world.random.nextDouble()");

/** @param {unknown[]} values */
function print(...values) {
  log(
    values
      .map((value) => (typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value)))
      .join(" "),
  );
}
globalThis.console = { log: print, info: print, warn: print, error: print, debug: print };

/** @param {string} message */
function refusal(message) {
  return () => {
    throw new Error(message);
  };
}

/** @param {unknown[]} items */
export function array(...items) {
  return freeze(items);
}

/** @param {string} text a character for each byte */
export function bytesOf(text) {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** @param {number} width @param {string} cells */
export function gridOf(width, cells) {
  return new Grid(width, cells);
}

/** @param {unknown} grid @param {number} width @param {number} height */
export function cellsOf(grid, width, height) {
  return grid instanceof Grid && grid.width === width && grid.height === height ? grid.cells : null;
}

/** How to make a record with these fields, and how to take one apart. @param {string[]} names */
export function recordType(...names) {
  /** @param {string} name */
  const unknown = (name) => `there is no field "${name}"; there are: ${names.join(", ")}`;

  // Only a name that the record lacks gets as far as its prototype.
  const strict = new Proxy(Object.prototype, {
    get(inherited, name) {
      if (typeof name === "symbol" || name in inherited || name === "toJSON" || name === "then") return inherited[name];
      throw new TypeError(unknown(name));
    },
  });

  /** @param {object} value @param {string} where */
  function refuse(value, where) {
    if (typeof value !== "object" || value === null) throw new TypeError(`${where} takes an object, not ${value}`);
    const extra = keys(value).find((name) => !names.includes(name));
    if (extra !== undefined) throw new TypeError(`${where}: ${unknown(extra)}`);
    throw new TypeError(`${where} needs the field "${names.find((name) => !keys(value).includes(name))}"`);
  }

  // Compiled for these names, because the interpreter is several times slower at looping over them.
  const quoted = names.map((name) => JSON.stringify(name));
  const compile = new Function(
    "strict, refuse, freeze, keys",
    `return {
      make: (${names.map((_, i) => `v${i}`)}) => freeze({ __proto__: strict, ${quoted.map((name, i) => `${name}: v${i}`)} }),
      fieldsOf: (value, where) =>
        typeof value === "object" && value !== null && keys(value).length === ${names.length}
          ${quoted.map((name) => `&& ${name} in value`).join(" ")}
          ? [${quoted.map((name) => `value[${name}]`)}]
          : refuse(value, where),
    };`,
  );
  return compile(strict, refuse, freeze, keys);
}
