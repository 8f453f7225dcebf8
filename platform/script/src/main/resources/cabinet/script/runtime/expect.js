// Reads what a script passes to the API, or says what was wanted where.
import { inspect, labelOf } from "./inspect.js";

const MAX_SHOWN_CHARACTERS = 60;
const NAN_ADVICE = "look for 0 / 0, or for something undefined, such as a delta: a system is given only the world";

/** What JavaScript and its tools look for on any object, and must be allowed to miss. */
const PROBED = new Set(["then", "toJSON", "href"]);

/** An error for each callback, made for its stack. @type {WeakMap<Function, Misuse>} */
const declaredAt = new WeakMap();

/** A wrong use of the API. It has no name, so it reads as a sentence. */
export class Misuse extends Error {
  name = "";
}

/** @param {string} where @param {string} wanted @param {unknown} value @param {string} [advice] */
export function not(where, wanted, value, advice) {
  const shown = typeof value === "function" ? "a function" : (labelOf(value) ?? inspect(value));
  const cut = shown.length > MAX_SHOWN_CHARACTERS ? `${shown.slice(0, MAX_SHOWN_CHARACTERS)}...` : shown;
  return new Misuse(`${where} takes ${wanted}, not ${cut}${advice ? `; ${advice}` : ""}`);
}

/** @param {string} kind @param {string} name @param {Iterable<string>} known */
export function unknown(kind, name, known) {
  const others = [...known].join(", ");
  return new Misuse(`there is no ${kind} "${name}"; ${others ? `there are: ${others}` : "none is declared"}`);
}

/** @param {string} where @param {unknown} value */
export function number(where, value) {
  if (typeof value !== "number") throw not(where, "a number", value);
  if (Number.isNaN(value)) throw not(where, "a number", value, NAN_ADVICE);
  return value;
}

/** @param {string} where @param {unknown} value */
export function whole(where, value) {
  const given = number(where, value);
  if ((given | 0) === given) return given | 0;
  if (Number.isInteger(given)) throw not(where, "a whole number of 32 bits", value);
  throw not(where, "a whole number", value, Number.isFinite(given) ? "round it with Math.round" : undefined);
}

/** @param {string} where @param {number} min @param {number} max @param {unknown} value */
export function between(where, min, max, value) {
  const given = whole(where, value);
  if (given < min || given > max) throw not(where, `${min} to ${max}`, value);
  return given;
}

/** @param {string} where @param {unknown} value */
export function bool(where, value) {
  if (typeof value !== "boolean") throw not(where, "true or false", value);
  return value;
}

/** @param {string} where @param {unknown} value */
export function text(where, value) {
  if (typeof value !== "string") throw not(where, "a string", value);
  return value;
}

/** @param {string} where @param {unknown} value */
export function callable(where, value) {
  if (typeof value !== "function") throw not(where, "a function", value);
  return value;
}

/** A function of the game's that the platform is to call. @param {string} where @param {unknown} value */
export function callback(where, value) {
  const given = callable(where, value);
  if (Object.prototype.toString.call(given).endsWith("GeneratorFunction]")) {
    throw new Misuse(`${where} takes a plain function, not a generator, which nothing would run; take away the *`);
  }
  declaredAt.set(given, new Misuse());
  return given;
}

/**
 * Checks what a callback has returned. None of its lines is running by then, so a refusal names the one that declared it.
 * @template T @param {Function} from @param {() => T} check
 */
export function returned(from, check) {
  try {
    return check();
  } catch (refusal) {
    throw Object.assign(declaredAt.get(from) ?? new Misuse(), { message: /** @type {Misuse} */ (refusal).message });
  }
}

/** @param {string} where @param {unknown} value */
export function object(where, value) {
  if (typeof value !== "object" || value === null) throw not(where, "an object", value);
  return /** @type {Record<string, unknown>} */ (value);
}

/**
 * Refuses a second argument if it looks meant, unlike the index that an array's `map` adds.
 * @param {string} where @param {unknown} second
 */
export function noMore(where, second) {
  if (second !== undefined && typeof second !== "number") throw new Misuse(`${where} takes only one argument`);
}

/**
 * A prototype for objects on which a misspelt name is an error, never undefined. Only a name that the object lacks gets
 * as far as this, so it costs nothing otherwise.
 * @param {(name: string, object: any, assigning: boolean) => Error} refusal
 */
export function strictPrototype(refusal) {
  return new Proxy(Object.prototype, {
    get(inherited, name, receiver) {
      if (typeof name === "symbol" || name in inherited || PROBED.has(name)) return Reflect.get(inherited, name);
      throw refusal(name, receiver, false);
    },
    set(_, name, __, receiver) {
      throw refusal(String(name), receiver, true);
    },
  });
}

/** A frozen object with just these members. @template {object} T @param {string} kind @param {T} members @returns {T} */
export function only(kind, members) {
  const strict = strictPrototype((name) => unknown(kind, name, Object.keys(members)));
  return Object.freeze(Object.setPrototypeOf(members, strict));
}
