// A runner on Node: a realm for each match, and the host's frames on standard input and output.
import { read, readSync, writeSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import v8 from "node:v8";
import vm from "node:vm";
import { Worker } from "node:worker_threads";

/** @typedef {typeof import("./runtime/realm.js")} Runtime */
/** @typedef {{plugin: string, base: string, entry: string, seed: string}} Opening */

// As the host's FrameKind has them.
const [OPEN, RUN, CLOSE, COLLECT, ANSWER, DONE, FAILED, ASK, LOG] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const HEADER_BYTES = 16;
const USUAL_BYTES = 1 << 16;
const [INPUT, OUTPUT] = [0, 1];
const RUNTIME = "/.cabinet/realm.js";
const MAX_COLLECTIONS = 12;

/** This module's, and the one that the collector came from. */
const OWN_CONTEXTS = 2;

/** A debugger is only heard while the event loop turns. */
const debugging = process.execArgv.some((flag) => flag.startsWith("--inspect"));

/** A rerun is over in a moment, so it stops once when the game's files can be seen. */
let owesAStop = process.execArgv.some((flag) => flag.startsWith("--inspect-wait"));
const STOP = `// The game is loaded. Set breakpoints in its files, or pause on caught exceptions, and resume.
debugger;`;

/** @type {Map<number, Runtime>} */
const realms = new Map();

/** @typedef {(specifier: string, importer?: string, type?: unknown) => Promise<vm.Module>} Loader */
/** For `import()`. @type {Map<number, Loader>} */
const loaders = new Map();

/** The modules of the plugin that was opened last, by path. @type {Map<string, {source: string, cachedData?: Buffer}>} */
const sources = new Map();
let sourcesAreOf = "";

let incoming = Buffer.alloc(USUAL_BYTES);
let outgoing = Buffer.alloc(USUAL_BYTES);
let reportedMicros = 0;

/** A script with a full stack can break off a question, whose answer would then be taken for another match's request. */
let owedAnswers = 0;

/** Most scripts make no promise, and are spared a turn of the event loop after each callback. */
let promisesStirred = false;
/** @type {unknown[]} */
const rejections = [];

/** Not a variable of `serve`, whose frame would hold on to the last realm that it ran. @type {Generator | undefined} */
let exchange;

const collectGarbage = exposeCollector();

await serve();

async function serve() {
  const stir = () => {
    promisesStirred = true;
  };
  v8.promiseHooks.createHook({ init: stir, settled: stir });
  process.on("unhandledRejection", (reason) => rejections.push(reason));
  // A service manager signals all of a host's processes, and the host still needs this one to suspend its matches.
  process.on("SIGTERM", () => {});
  dieWithTheHost();
  collectGarbage();
  finish(DONE, 0);

  for (;;) {
    receive(debugging ? (await promisify(read)(INPUT, incoming, 0, HEADER_BYTES, null)).bytesRead : 0);
    const kind = incoming.readInt32LE(0);
    const id = incoming.readInt32LE(8);
    try {
      if (kind === RUN) {
        while (!advance(id)) await settle();
      } else {
        await manage(kind, id);
        finish(DONE, 0);
      }
    } catch (thrown) {
      await settle().catch(() => {});
      exchange = undefined;
      finish(FAILED, putText(failureOf(thrown, id)));
    }
  }
}

/** @param {number} kind @param {number} id */
async function manage(kind, id) {
  if (kind === OPEN) return open(id, JSON.parse(receivedText()));
  if (kind === CLOSE) close(id);
  await nextTurn();
  if (kind === COLLECT) await collectClosedRealms();
}

/** @param {number} id */
function close(id) {
  const realm = realms.get(id);
  realms.delete(id);
  loaders.delete(id);
  realm?.close();
}

/** Node 20 frees a module only in the collection after its importer, and one in a cycle of imports never. */
async function collectClosedRealms() {
  for (let round = 0; round < MAX_COLLECTIONS; round++) {
    collectGarbage();
    await nextTurn();
    if (v8.getHeapStatistics().number_of_native_contexts <= OWN_CONTEXTS + realms.size) break;
  }
  // This one waits for what the last has left to be freed in the background.
  collectGarbage();
}

/** Returns whether the exchange is over. @param {number} id */
function advance(id) {
  exchange ??= run(/** @type {Runtime} */ (realms.get(id)));
  const { done } = exchange.next();
  if (done) exchange = undefined;
  return done;
}

/** Yields whenever promises must settle. The reply ends with each system's milliseconds, and how many those are. @param {Runtime} realm */
function* run(realm) {
  const count = incoming.readInt32LE(4) / 8;
  Float64Array.prototype.set.call(realm.receive(count), new Float64Array(incoming.buffer, HEADER_BYTES, count));
  const times = [0];
  promisesStirred = false;
  let lapStart = performance.now();
  let system = realm.step();
  for (; system >= 0; system = realm.step()) {
    if (promisesStirred) yield;
    promisesStirred = false;
    const now = performance.now();
    while (times.length <= system) times.push(0);
    times[system] += now - lapStart;
    lapStart = now;
  }
  if (promisesStirred) yield;
  const length = -system;
  const reply = new Float64Array(reserve(8 * (length + times.length + 1)).buffer, HEADER_BYTES);
  reply.set(new Float64Array(realm.reply().buffer, 0, length));
  reply.set(times, length);
  reply[length + times.length] = times.length;
  finish(DONE, 8 * (length + times.length + 1));
}

/** Lets promises settle, and throws what nobody caught. */
async function settle() {
  await nextTurn();
  if (rejections.length > 0) throw rejections.splice(0)[0];
}

/** @param {number} id @param {Opening} opening */
async function open(id, { plugin, base, entry, seed }) {
  if (plugin !== sourcesAreOf) sources.clear();
  sourcesAreOf = plugin;
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, { name: entry, codeGeneration: { wasm: false } });
  const load = loaderFor(id, context, base);
  const realm = /** @type {Runtime} */ ((await load(RUNTIME)).namespace);
  realms.set(id, realm);
  realm.connect(seed, ask, (level, line) => send(LOG, putText(`${level} ${line}`)));

  /** @type {object | undefined} */
  let exported;
  load(`/${entry}`).then((module) => {
    exported = module.namespace;
  });
  await settle();
  if (owesAStop) vm.runInThisContext(STOP, { filename: "before-the-rerun.js" });
  owesAStop = false;
  realm.define(exported, entry);
  await settle();
  realm.finishDefining();
}

/** @param {number} id @param {vm.Context} context @param {string} base what a debugger knows the plugin's folder by */
function loaderFor(id, context, base) {
  const RealmError = vm.runInContext("Error", context);
  /** @type {Map<string, vm.SourceTextModule>} */
  const modules = new Map();
  /** @type {Map<vm.Module, string>} */
  const paths = new Map();
  /** One link at a time, since two may share modules. @type {Promise<unknown>} */
  let linking = Promise.resolve();

  /** @param {string} specifier @param {string} importer @param {unknown} type */
  function find(specifier, importer, type) {
    const path = resolve(specifier, importer);
    if ((type === "json") === /(^\/cabinet|\.m?js)$/.test(path))
      throw new Error(`${path} is imported as the wrong type`);
    const known = modules.get(path);
    if (known) return known;
    const file = sources.get(path) ?? { source: fetchModule(path, type) };
    const module = new vm.SourceTextModule(file.source, {
      context,
      identifier: path.startsWith("/.") || !base ? path : base + encodeURI(path),
      cachedData: debugging ? undefined : file.cachedData,
      importModuleDynamically: lateImporter(id, path),
    });
    // @ts-expect-error: the method is documented, but missing from Node's types
    sources.set(path, { source: file.source, cachedData: file.cachedData ?? module.createCachedData() });
    modules.set(path, module);
    paths.set(module, path);
    return module;
  }

  /** @type {Loader} */
  async function load(specifier, importer = "/", type) {
    const module = find(specifier, importer, type);
    const linked = linking.then(() => {
      if (module.status !== "unlinked") return undefined;
      return module.link((wanted, from, { attributes }) => find(wanted, paths.get(from) ?? "/", attributes.type));
    });
    linking = linked.catch(() => {});
    await linked;
    await module.evaluate();
    return module;
  }
  // An error from outside the realm must not reach the script.
  loaders.set(id, (...wanted) =>
    load(...wanted).catch((error) => {
      throw error instanceof Error ? new RealmError(error.message) : error;
    }),
  );
  return load;
}

/** It names its realm only by number, since Node keeps it for as long as its module. @param {number} id @param {string} path @returns {vm.DynamicModuleLoader<vm.SourceTextModule>} */
function lateImporter(id, path) {
  return (wanted, _, attributes) => /** @type {Loader} */ (loaders.get(id))(wanted, path, attributes.type);
}

/** A name that is not relative counts from the plugin's top. @param {string} specifier @param {string} importer */
function resolve(specifier, importer) {
  const parts = /^\.\.?\//.test(specifier) ? importer.split("/").slice(1, -1) : [];
  for (const part of specifier.normalize().split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

/** @param {string} path @param {unknown} type @returns {string} */
function fetchModule(path, type) {
  const { answer, refusal } = JSON.parse(ask(JSON.stringify(["module", path])));
  if (refusal !== undefined) throw new Error(refusal);
  if (type !== "json") return answer;
  JSON.parse(answer);
  return `export default JSON.parse(${JSON.stringify(answer)});`;
}

/** @param {any} thrown @param {number} id */
function failureOf(thrown, id) {
  const realm = realms.get(id);
  try {
    const message = realm && !(thrown instanceof Error) ? realm.explain(thrown) : String(thrown);
    return JSON.stringify({ message: String(message), stack: stackOf(thrown) });
  } catch {
    return JSON.stringify({ message: "the script threw something that cannot be shown", stack: "" });
  }
}

/** Without the message, which may hold what a player typed. @param {any} thrown */
function stackOf(thrown) {
  const stack = Object.getOwnPropertyDescriptor(Object(thrown), "stack") ? String(thrown.stack) : "";
  const message = stack && String(thrown.message);
  return stack.includes(message) ? stack.slice(stack.indexOf(message) + message.length) : stack;
}

/** @param {string} question */
function ask(question) {
  send(ASK, putText(question));
  owedAnswers++;
  receive(0);
  if (incoming.readInt32LE(0) === ANSWER) owedAnswers--;
  return receivedText();
}

/** Reads one frame. The host sends no other before it is answered. @param {number} had the bytes that are there already */
function receive(had) {
  if (incoming.length > USUAL_BYTES && had === 0) incoming = Buffer.alloc(USUAL_BYTES);
  const whole = () => HEADER_BYTES + incoming.readInt32LE(4);
  while (had < HEADER_BYTES || had < whole()) {
    if (had === incoming.length) incoming = Buffer.concat([incoming], whole());
    const count = readSync(INPUT, incoming, had, incoming.length - had, null);
    if (count === 0) process.exit(0);
    had += count;
  }
}

function receivedText() {
  return incoming.toString("utf8", HEADER_BYTES, HEADER_BYTES + incoming.readInt32LE(4));
}

/** @param {number} bytes */
function reserve(bytes) {
  const needed = Math.max(USUAL_BYTES, 8 * Math.ceil((HEADER_BYTES + bytes) / 8));
  if (outgoing.length < needed || outgoing.length > 8 * needed) outgoing = Buffer.alloc(needed);
  return outgoing;
}

/** @param {string} text */
function putText(text) {
  return reserve(Buffer.byteLength(text)).write(text, HEADER_BYTES);
}

/** Ends the work on a frame, and says what the process has used since the last. @param {number} kind @param {number} bytes */
function finish(kind, bytes) {
  if (owedAnswers > 0) process.exit(1);
  const heap = v8.getHeapStatistics();
  const { user, system } = process.cpuUsage();
  outgoing.writeInt32LE(Math.min(2 ** 31 - 1, (heap.used_heap_size + heap.external_memory) / 1024), 8);
  outgoing.writeInt32LE(user + system - reportedMicros, 12);
  reportedMicros = user + system;
  send(kind, bytes);
}

/** @param {number} kind @param {number} bytes */
function send(kind, bytes) {
  outgoing.writeInt32LE(kind, 0);
  outgoing.writeInt32LE(bytes, 4);
  for (let sent = 0; sent < HEADER_BYTES + bytes; )
    sent += writeSync(OUTPUT, outgoing, sent, HEADER_BYTES + bytes - sent);
}

/** For this module alone: with the flag on, every realm would have it. @returns {() => void} */
function exposeCollector() {
  v8.setFlagsFromString("--expose-gc");
  const collector = vm.runInNewContext("gc");
  v8.setFlagsFromString("--no-expose-gc");
  return collector;
}

/** A script in an endless loop would never find its input closed, so another thread finds standard error closed. */
function dieWithTheHost() {
  const watch = `setInterval(() => {
    try { require("node:fs").writeSync(2, "\\0"); } catch { process.kill(process.pid, "SIGKILL"); }
  }, 1000);`;
  // With streams of its own, since passing them on would make the pipes of this process stop blocking.
  new Worker(watch, { eval: true, stdout: true, stderr: true }).unref();
}
