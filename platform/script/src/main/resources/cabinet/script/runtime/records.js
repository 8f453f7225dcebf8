// Records are most of what a game writes. Their code is compiled for their fields, because a loop over those is several times
// slower, and in the interpreter so is each call.
import * as expect from "./expect.js";
import { Misuse, strictPrototype, unknown } from "./expect.js";

/** @import { Shape } from "./codecs.js" */
/** @import { Carrier } from "./values.js" */

/** @typedef {{name: string, codec: Shape}} Field */

/** @param {Field[]} fields @param {(field: Field) => Carrier} carrierOf @param {string} where @param {boolean} strict @returns {Carrier} */
export function recordCarrier(fields, carrierOf, where, strict) {
  const names = fields.map((field) => field.name);

  /** @param {unknown} value */
  function refusal(value) {
    const given = Object.keys(expect.object(where, value));
    const extra = given.find((name) => !names.includes(name));
    if (extra !== undefined) return new Misuse(`${where}: ${unknown("field", extra, names).message}`);
    return new Misuse(`${where} needs the field "${names.find((name) => !given.includes(name))}"`);
  }

  /** @param {(index: number, key: string) => string} code */
  const each = (code) => names.map((name, i) => code(i, JSON.stringify(name)));
  const compile = new Function(
    `prototype, refusal, freeze, keysOf, [${each((i) => `{ take: take${i}, read: read${i} }`)}]`,
    `function Record(${each((i) => `field${i}`)}) {
      ${each((i, key) => `this[${key}] = field${i};`).join(" ")}
      freeze(this);
    }
    Record.prototype = prototype;
    return {
      take(value, out) {
        if (typeof value !== "object" || value === null || keysOf(value).length !== ${names.length}
          ${each((_, key) => `|| !(${key} in value)`).join(" ")}) throw refusal(value);
        ${each((i, key) => `const field${i} = value[${key}];`).join(" ")}
        ${shortcutForNumbers(fields)}
        return new Record(${each((i) => `take${i}(field${i}, out)`)});
      },
      read: (from) => new Record(${each((i) => `read${i}(from)`)}),
    };`,
  );
  return compile(
    strict ? prototypeFor(names) : Object.prototype,
    refusal,
    Object.freeze,
    Object.keys,
    fields.map(carrierOf),
  );
}

/** Takes a record of numbers that are all in range, as a position is, without calling the fields' own carriers. @param {Field[]} fields */
function shortcutForNumbers(fields) {
  const parts = [];
  for (const [i, { codec }] of fields.entries()) {
    if (!("min" in codec)) return "";
    const field = `field${i}`;
    const copy = codec.type === "int" ? `(${field} | 0)` : field;
    const fits = `typeof ${field} === "number" && ${copy} === ${field} && ${field} >= ${codec.min} && ${field} <= ${codec.max}`;
    parts.push({ copy, fits, write: `numbers[length + ${i}] = ${field};` });
  }
  return `const { numbers, length } = out;
    if (length + ${parts.length} <= numbers.length ${parts.map(({ fits }) => `&& ${fits}`).join(" ")}) {
      ${parts.map(({ write }) => write).join(" ")}
      out.length = length + ${parts.length};
      return new Record(${parts.map(({ copy }) => copy)});
    }`;
}

/** It has each field itself, so that the constructor's assignments stop short of the strict part. @param {string[]} names */
function prototypeFor(names) {
  const strict = strictPrototype((name) => unknown("field", name, names));
  return Object.create(strict, Object.fromEntries(names.map((name) => [name, { writable: true }])));
}
