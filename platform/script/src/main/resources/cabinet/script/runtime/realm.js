// What a runner calls in a realm. It runs before the script does, and holds the one match that the realm is for.
import { adviceFor } from "./advice.js";
import { exchange } from "./exchange.js";
import { Misuse } from "./expect.js";
import { installGlobals } from "./globals/index.js";
import { inspect } from "./inspect.js";
import { Match } from "./match.js";
import { USUAL_CAPACITY } from "./numbers.js";

const { parse, stringify } = JSON;

/** @type {Match} */
let match;
/** @type {(question: string) => string} */
let askRunner;
let received = new Float64Array(USUAL_CAPACITY);
/** @type {Iterator<number>} */
let steps;

/**
 * The two functions are the only objects from outside in the realm, and neither they nor their errors reach the script.
 * @param {string} seed @param {(question: string) => string} ask @param {(level: string, line: string) => void} log
 */
export function connect(seed, ask, log) {
  match = new Match(BigInt(seed));
  askRunner = ask;
  installGlobals(match, (level, line) => outside(() => log(level, line)));
}

/** @param {{default?: unknown} | undefined} module undefined if it has not finished @param {string} path */
export function define(module, path) {
  if (!module) throw new Misuse(`${path} awaits something at its top level that never comes`);
  if (typeof module.default !== "function" || /^class\b/.test(String(module.default))) {
    throw new Misuse(`${path} must have: export default function define(rules) { ... }`);
  }
  match.define(module.default, {
    declare: (...declaration) => void askHost("declare", ...declaration),
    file: (file) => Uint8Array.from(askHost("file", file), (character) => character.charCodeAt(0)),
    text: (file) => askHost("text", file),
    strictRecords: true,
  });
}

export function finishDefining() {
  match.finishDefining();
}

/** Lets go of the game at once, since an engine may be slow to free a realm. */
export function close() {
  Object.assign(match, new Match(0n));
}

/** Begins an exchange, and returns where the runner is to put the host's numbers. @param {number} count */
export function receive(count) {
  const fits = count <= received.length && received.length <= 8 * Math.max(USUAL_CAPACITY, count);
  if (!fits) received = new Float64Array(Math.max(USUAL_CAPACITY, 2 * count));
  steps = exchange(match, received, count);
  return received;
}

/** Runs one callback and returns the system whose time that was. At the end it returns minus the reply's length. */
export function step() {
  const { done, value } = steps.next();
  return done ? -match.world.edits.out.kept : value;
}

export function reply() {
  return match.world.edits.out.numbers;
}

/** What a script threw, for its author. @param {unknown} thrown */
export function explain(thrown) {
  const advice = adviceFor(thrown);
  return (typeof thrown === "string" ? thrown : inspect(thrown)) + (advice ? `; ${advice}` : "");
}

/** @param {unknown[]} question @returns {string} */
function askHost(...question) {
  const text = stringify(question);
  const { answer, refusal } = parse(outside(() => askRunner(text)));
  if (typeof refusal === "string") throw new Misuse(refusal);
  return answer;
}

/** A call that leaves the realm fails only for lack of stack. @template T @param {() => T} call */
function outside(call) {
  try {
    return call();
  } catch {
    throw new RangeError("Maximum call stack size exceeded");
  }
}
