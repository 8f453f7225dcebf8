/** In the frame: says what went wrong, and where in the game's own files. */

/** @import { Fault, FromFrame } from "./source.js" */

const GAME_FILE = /https?:\/\/\S+?\/games\/[0-9a-f]{64}\/(\S*)/g;
const PLACE = /\/games\/[0-9a-f]{64}\/(view\/[^\s?#]+?)(?:[?#]\S*?)?:(\d+):(\d+)/;
const REPEAT_AFTER_MS = 1000;
const MOST_AT_ONCE = 5;

/** Tells the page of whatever the view throws, and of why it did not start. */
export class Faults {
  #tell;
  /** Those told within the last second, since a system that throws does so on every frame. @type {Set<string>} */
  #recent = new Set();
  /** While set, it gets "error" events in place of the page. @type {((fault: Fault) => void) | undefined} */
  #intercept;

  /** @param {(message: FromFrame) => void} tell */
  constructor(tell) {
    this.#tell = tell;
    addEventListener("error", ({ error, message, filename, lineno, colno }) => {
      const fault = faultOf(error ?? message, `${filename}:${lineno}:${colno}`);
      if (this.#intercept) this.#intercept(fault);
      else this.#threw(fault);
    });
    addEventListener("unhandledrejection", ({ reason }) => this.#threw(faultOf(reason)));
    // A style sheet that fails throws nothing, and leaves a game that looks broken.
    const styleFailed = (/** @type {Event} */ { target }) => {
      if (target instanceof HTMLLinkElement && target.relList.contains("stylesheet")) void this.#lacks(target.href);
    };
    addEventListener("error", styleFailed, true);
  }

  /** Better than to let it go uncaught, which WebKit tells a sandbox of only as "Script error". @param {unknown} error */
  caught(error) {
    console.error(error);
    this.#threw(faultOf(error));
  }

  /** @param {unknown} error @param {string} viewUrl @param {boolean} imported whether its modules had loaded */
  async didNotStart(error, viewUrl, imported) {
    const fault = this.#log(error);
    if (!imported && error instanceof SyntaxError) return this.#tell({ type: "unstarted", fault, mayPass: false });

    // A failed import does not say which file failed, or why.
    const files = await Promise.all(filesInDoubt(viewUrl).map(probe));
    const missing = files.find(({ status }) => status === 404);
    if (missing) {
      const cause = imported ? ` (${fault.message})` : "";
      const message = `${shortened(missing.url)} is missing${cause}`;
      this.#tell({ type: "unstarted", fault: { message }, mayPass: false });
    } else {
      this.#tell({ type: "unstarted", fault: files.every(({ ok }) => ok) ? fault : undefined, mayPass: true });
    }
  }

  /** Puts it in the console. In Chromium only the event that this raises has a syntax error's place. @param {unknown} error */
  #log(error) {
    let fault = faultOf(error);
    this.#intercept = ({ file, line, column }) => {
      if (file && !fault.file) fault = { ...fault, file, line, column };
    };
    reportError(error);
    this.#intercept = undefined;
    return fault;
  }

  /** @param {Fault} fault */
  #threw(fault) {
    const key = JSON.stringify(fault);
    if (this.#recent.has(key) || this.#recent.size >= MOST_AT_ONCE) return;
    this.#recent.add(key);
    setTimeout(() => this.#recent.delete(key), REPEAT_AFTER_MS);
    this.#tell({ type: "threw", fault });
  }

  /** @param {string} url */
  async #lacks(url) {
    if (!isOwn(url)) return;
    const { status } = await probe(url);
    if (status === 404) this.#threw({ message: `${shortened(url)} is missing` });
    else this.#tell({ type: "unstarted", mayPass: true });
  }
}

/**
 * The error, and the innermost place in the game's own files that it passed.
 * @param {unknown} error @param {string} reportedAt as in a stack trace @returns {Fault}
 */
function faultOf(error, reportedAt = "") {
  const message = shortened(textOf(error));
  // The last three are WebKit's.
  const { stack, sourceURL, line, column = 0 } = Object(error);
  const place = `${stack} ${sourceURL}:${line}:${column} ${reportedAt}`.match(PLACE);
  return place ? { message, file: decoded(place[1]), line: Number(place[2]), column: Number(place[3]) } : { message };
}

/** @param {unknown} thrown */
function textOf(thrown) {
  try {
    return String(thrown);
  } catch {
    return "something that is not an error";
  }
}

/** The view's files that were asked for and are not known to have come. @param {string} viewUrl */
function filesInDoubt(viewUrl) {
  const asked = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
  const inDoubt = asked.filter(({ name, responseStatus }) => isOwn(name) && responseStatus !== 200);
  return [...new Set([viewUrl, ...inDoubt.map(({ name }) => name)])];
}

/** @param {string} url */
async function probe(url) {
  const answer = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  return { url, status: answer?.status, ok: answer?.ok };
}

/** @param {string} url */
function isOwn(url) {
  return url.startsWith(new URL("../games/", import.meta.url).href);
}

/** With the game's files by their names in the plugin, which are the same for every player. @param {string} text */
function shortened(text) {
  return text.replace(GAME_FILE, (_, path) => decoded(path));
}

/** @param {string} path */
function decoded(path) {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
