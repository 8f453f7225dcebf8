// Starts one server, fills it, warms it up, measures one window and prints a line of JSON.
import { setTimeout as sleep } from "node:timers/promises";
import { builtJar, readFlags, refuse, text, whole } from "./flags.js";
import { cpuSeconds, residentMiB, stolenSeconds } from "./processes.js";
import { quantile, Tally } from "./tally.js";

/**
 * @typedef {object} Load A server whose matches are full and running.
 * @property {number} pid
 * @property {number} players
 * @property {() => void} [check] throws if the server did not do the work
 */

/** For starting the server and seating everyone. */
const START_SECONDS = 150;

const flags = readFlags({
  server: text("udp"),
  install: text(),
  scripts: text(),
  game: text("breakout99"),
  option: { type: "string", multiple: true, default: [] },
  players: text("99"),
});
if (!["colyseus", "udp", "ws"].includes(flags.server)) refuse("--server must be colyseus, udp or ws.");
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

const tally = new Tally();
const load = await start();
await sleep(flags.warmup * 1000);
tally.beginWindow();
const before = clocks();
await sleep(flags.seconds * 1000);
const after = clocks();
load.check?.();
if (tally.gapsMs.length === 0) throw new Error("no tick reached a client");

const spent = (clock) => after[clock] - before[clock];
const ticksPerClient = tally.ticks / tally.clients;
const figures = {
  players: load.players,
  cpuMicrosPerPlayerTick: (spent("server") * 1e6) / (ticksPerClient * load.players),
  bytesPerPlayerSecond: tally.bytes / tally.clients / spent("wall"),
  ticksPerSecond: ticksPerClient / spent("wall"),
  gapP99Ms: quantile(tally.gapsMs, 0.99),
  residentMiB: residentMiB(load.pid),
  serverCores: spent("server") / spent("wall"),
  generatorCores: spent("generator") / spent("wall"),
  stolenCores: spent("stolen") / spent("wall"),
};
console.log(JSON.stringify(figures, (_, value) => (typeof value === "number" ? Number(value.toFixed(3)) : value)));
process.exit(0);

/** @returns {Promise<Load>} */
async function start() {
  const colyseus = flags.server === "colyseus";
  const settings = colyseus
    ? flags
    : {
        ...flags,
        players: whole(flags, "players"),
        options: Object.fromEntries(flags.option.map(roomOption)),
        jar: flags.jar ?? builtJar(),
      };
  const { startLoad } = await import(colyseus ? "./colyseus/load.js" : "./outside/load.js");
  const limit = setTimeout(() => {
    throw new Error(`the matches were not running after ${START_SECONDS} s`);
  }, START_SECONDS * 1000);
  return startLoad(settings, tally).finally(() => clearTimeout(limit));
}

function roomOption(pair) {
  const [name, json] = pair.split(/=(.*)/);
  try {
    return [name, JSON.parse(json)];
  } catch {
    return refuse(`--option must be NAME=JSON, not ${pair}`);
  }
}

/** In seconds. */
function clocks() {
  const { user, system } = process.cpuUsage();
  return {
    wall: performance.now() / 1000,
    server: cpuSeconds(load.pid),
    generator: (user + system) / 1e6,
    stolen: stolenSeconds(),
  };
}
