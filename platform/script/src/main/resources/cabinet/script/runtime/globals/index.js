// Makes a realm the same on every engine: what would keep a match from repeating goes, and what libraries expect comes.
import { addNewerBuiltIns } from "./built-ins.js";
import { clockOf } from "./clock.js";
import { structuredClone } from "./clone.js";
import { consoleOf } from "./console.js";
import { atob, btoa, TextDecoder, TextEncoder } from "./encodings.js";

/** @import { Match } from "../match.js" */

const MAX_STACK_FRAMES = 30;
const LEFT_OUT = ["Atomics", "FinalizationRegistry", "Intl", "SharedArrayBuffer", "Temporal", "WeakRef", "WebAssembly"];

/** @param {Match} match @param {(level: string, line: string) => void} log */
export function installGlobals(match, log) {
  for (const name of LEFT_OUT) Reflect.deleteProperty(globalThis, name);
  addNewerBuiltIns();
  const clock = clockOf(match);
  const added = {
    ...clock,
    console: consoleOf(log, () => match.millis()),
    queueMicrotask: (/** @type {() => void} */ task) => void Promise.resolve().then(task),
    structuredClone,
    TextDecoder,
    TextEncoder,
    atob,
    btoa,
  };
  for (const [name, value] of Object.entries(added)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  Date.prototype.constructor = clock.Date;
  Math.random = () => match.random();
  Object.assign(Error, { stackTraceLimit: MAX_STACK_FRAMES });
}
