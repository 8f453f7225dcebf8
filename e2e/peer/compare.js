// Installs Colyseus, measures it and Cabinet in rounds, and prints the medians as a Markdown table.
import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { beside, builtJar, readFlags, text, whole } from "./flags.js";
import { quantile } from "./tally.js";

const BREAKOUT = ["--game", "breakout99", "--option", "endless=true"];

/** Colyseus is first, for the others are shares of it. */
const COLUMNS = [
  { title: "Colyseus, WebSocket", flags: ["--server", "colyseus"], sameFields: true },
  { title: "Breakout 99 in Java, UDP", flags: ["--server", "udp", ...BREAKOUT] },
  { title: "Breakout 99 in Java, WebSocket", flags: ["--server", "ws", ...BREAKOUT] },
  {
    title: "`script`, UDP",
    flags: ["--server", "udp", "--game", "twin", "--install", beside("script")],
    sameFields: true,
  },
];

const ROWS = [
  { title: "CPU per player-tick, µs", digits: 1, of: (run) => run.cpuMicrosPerPlayerTick },
  {
    title: "as a share of Colyseus's in the same round",
    digits: 2,
    of: (run, colyseus) => run.cpuMicrosPerPlayerTick / colyseus.cpuMicrosPerPlayerTick,
  },
  { title: "payload down per player, B/s", digits: 0, of: (run) => run.bytesPerPlayerSecond, needsSameFields: true },
  { title: "ticks a second", digits: 1, of: (run) => run.ticksPerSecond },
  { title: "p99 gap between ticks, ms", digits: 1, of: (run) => run.gapP99Ms },
  { title: "resident memory, MiB", digits: 0, of: (run) => run.residentMiB },
  { title: "load generator, cores", digits: 2, of: (run) => run.generatorCores },
  { title: "stolen time, cores", digits: 2, of: (run) => run.stolenCores },
];

const flags = readFlags({ rounds: text("3") });
const roundCount = whole(flags, "rounds");
const jar = flags.jar ?? builtJar();
console.error(output("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], beside(".")));

const rounds = Array.from({ length: roundCount }, (_, round) => COLUMNS.map((column) => measure(column, round)));

printRow([`${rounds[0][0].players} players`, ...COLUMNS.map((column) => column.title)]);
console.log(`${"|---".repeat(COLUMNS.length + 1)}|`);
for (const row of ROWS) printRow([row.title, ...COLUMNS.map((_, column) => cell(row, column))]);
console.log(`
Bytes in brackets are not like for like: Breakout 99 sends a ball only when it bounces, and a paddle every other tick.
Medians, with \`--rounds ${roundCount} --matches ${flags.matches} --warmup ${flags.warmup} --seconds ${flags.seconds}\`.
Node ${process.versions.node}, ${output("java", ["--version"]).split("\n")[0]}, ${availableParallelism()} cores.`);

function measure(column, round) {
  const shared = ["matches", "warmup", "seconds"].flatMap((name) => [`--${name}`, `${flags[name]}`]);
  const line = output(process.execPath, [beside("measure.js"), "--jar", jar, ...shared, ...column.flags]);
  console.error(`Round ${round + 1}, ${column.title}: ${line}`);
  return JSON.parse(line);
}

function cell(row, column) {
  const values = rounds.map((runs) => row.of(runs[column], runs[0]));
  const median = quantile(values, 0.5).toFixed(row.digits);
  return row.needsSameFields && !COLUMNS[column].sameFields ? `(${median})` : median;
}

function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Ends this process if the command fails, which has then said why. */
function output(command, parameters, cwd) {
  const { error, status, stdout } = spawnSync(command, parameters, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  if (error) throw error;
  if (status !== 0) process.exit(1);
  return stdout.toString().trim();
}
