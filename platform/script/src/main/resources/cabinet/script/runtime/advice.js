// What to write instead, for the errors that JavaScript itself throws at a script.

const AFTER = "a game has no timers of the clock; use world.after(ticks, action)";
const IMPORT = "a script is an ES module; use import, and bundle npm packages as cabinet new --lang ts does";
const NOT_A_PAGE = "the rules run on the host, not in a page; draw in the view, and bundle a library that expects one";
const OUTSIDE = "a script reaches no file, network or process; read the plugin's own files with rules.text";
const UNREPEATABLE = "it is left out, since a match must repeat from its seed on any host";

/** @type {Record<string, string>} */
const MISSING = {
  setTimeout: AFTER,
  setInterval: AFTER,
  setImmediate: AFTER,
  requestAnimationFrame: AFTER,
  require: IMPORT,
  module: IMPORT,
  exports: IMPORT,
  window: NOT_A_PAGE,
  document: NOT_A_PAGE,
  self: NOT_A_PAGE,
  localStorage: NOT_A_PAGE,
  process: OUTSIDE,
  fetch: OUTSIDE,
  WebSocket: OUTSIDE,
  Buffer: "use Uint8Array, TextEncoder and atob",
  crypto: "draw from world.random",
  Intl: UNREPEATABLE,
  WeakRef: UNREPEATABLE,
  WebAssembly: UNREPEATABLE,
};

const FROZEN =
  /read.?only|not extensible|non-extensible|Cannot (add|delete|redefine) property|not a writable|not a configurable/i;

/** @param {unknown} thrown @returns {string | undefined} */
export function adviceFor(thrown) {
  if (!(thrown instanceof Error)) return "throw a new Error(...), which knows its line";
  const { message } = thrown;
  if (thrown instanceof ReferenceError) {
    const name = /^"?(\w+)"? is not defined/.exec(message)?.[1] ?? "";
    return Object.hasOwn(MISSING, name) ? MISSING[name] : undefined;
  }
  if (thrown instanceof TypeError && FROZEN.test(message)) {
    return "the world's records and lists are frozen, so make a new one, as in p.at = { ...p.at, x } or world.players.toSorted(order)";
  }
  if (thrown instanceof RangeError && /call stack/i.test(message)) return "is this recursion endless?";
  return undefined;
}
