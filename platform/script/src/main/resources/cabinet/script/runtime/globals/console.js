import { inspect } from "../inspect.js";

/** The host has the same limit. This one spares the work of making lines that it would drop. */
const MAX_CHARACTERS = 1_000_000;
const MAX_LINE_CHARACTERS = 10_000;
const LEAST_CHARACTERS_FOR_A_LINE = 20;
const MAX_TABLE_ROWS = 100;

/** The whole of the Console Standard. No method throws. @param {(level: string, line: string) => void} log @param {() => number} millis */
export function consoleOf(log, millis) {
  const counts = new Map();
  const timers = new Map();
  let indent = "";
  let written = 0;

  /** @param {string} level @param {unknown[]} values */
  function print(level, values) {
    if (written > MAX_CHARACTERS) return;
    const whole = indent + format(values);
    const line = whole.length > MAX_LINE_CHARACTERS ? `${whole.slice(0, MAX_LINE_CHARACTERS)}...` : whole;
    written += Math.max(LEAST_CHARACTERS_FOR_A_LINE, line.length);
    log(level, line);
  }

  const at =
    (/** @type {string} */ level) =>
    (/** @type {unknown[]} */ ...values) =>
      print(level, values);

  /** @param {unknown[]} label */
  function group(...label) {
    if (label.length > 0) print("info", label);
    if (indent.length < MAX_LINE_CHARACTERS) indent += "  ";
  }

  /** @param {unknown} label @param {unknown[]} values */
  function timeLog(label = "default", ...values) {
    if (timers.has(label))
      print("info", ["%s: %d ms of play", label, Math.round(millis() - timers.get(label)), ...values]);
    else print("warn", ["there is no timer %s", label]);
  }

  const methods = {
    log: at("info"),
    info: at("info"),
    debug: at("info"),
    dirxml: at("info"),
    warn: at("warn"),
    error: at("error"),
    dir: (/** @type {unknown} */ value) => print("info", ["%o", value]),
    trace: (/** @type {unknown[]} */ ...values) => print("trace", ["Trace: %s%s", format(values), callers()]),
    assert(/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) {
      if (!holds) print("error", ["Assertion failed%s", values.length > 0 ? `: ${format(values)}` : ""]);
    },
    table(/** @type {unknown} */ rows) {
      if (typeof rows !== "object" || rows === null) return print("info", [rows]);
      const entries = rows instanceof Map || rows instanceof Set ? [...rows.entries()] : Object.entries(rows);
      for (const [key, row] of entries.slice(0, MAX_TABLE_ROWS)) print("info", ["%s | %o", key, row]);
      if (entries.length > MAX_TABLE_ROWS) print("info", ["... %d more", entries.length - MAX_TABLE_ROWS]);
    },
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(2);
    },
    clear() {
      indent = "";
    },
    count: (label = "default") =>
      print("info", ["%s: %d", label, counts.set(label, (counts.get(label) ?? 0) + 1).get(label)]),
    countReset: (label = "default") => counts.delete(label),
    time: (label = "default") => timers.set(label, millis()),
    timeLog,
    timeEnd(label = "default") {
      timeLog(label);
      timers.delete(label);
    },
    timeStamp() {},
    profile() {},
    profileEnd() {},
  };
  return Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, harmless(method)]));
}

/** @param {Function} method */
function harmless(method) {
  return (/** @type {unknown[]} */ ...values) => {
    try {
      method(...values);
    } catch {
      // A getter of the script's threw, or the stack is full. Logging must not end a match.
    }
  };
}

/** @param {unknown[]} values */
function format(values) {
  const [first, ...rest] = values;
  if (typeof first !== "string" || rest.length === 0) return values.map(plain).join(" ");
  const filled = first.replace(/%[sdifoOjc%]/g, (mark) => {
    if (mark === "%%") return "%";
    if (rest.length === 0) return mark;
    const value = rest.shift();
    if (mark === "%c") return "";
    if (mark === "%s") return plain(value);
    if (!"%d%i%f".includes(mark)) return inspect(value);
    const number = ["object", "symbol", "function"].includes(typeof value) ? Number.NaN : Number(value);
    return String(mark === "%i" ? Math.trunc(number) : number);
  });
  return [filled, ...rest.map(plain)].join(" ");
}

/** @param {unknown} value */
function plain(value) {
  return typeof value === "string" ? value : inspect(value);
}

/** The stack's frames, each on a line of its own, for the host to put in the script's own terms. */
function callers() {
  return String(new Error().stack).replace(/^.*/, "");
}
