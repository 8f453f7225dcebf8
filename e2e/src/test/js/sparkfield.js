// Sparkfield's two benchmarks, each on a host of its own. See docs/performance.md.
//   node --experimental-websocket e2e/src/test/js/sparkfield.js aim|crowd [SECONDS]
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { distance, fly, headingTo, LASER, SIZE, trace } from "../../../../plugins/sparkfield/view/space.js";
import { Host, placeOf } from "../../../../web/client/host.js";
import { drawSecret } from "../../../../web/client/secret.js";
import { Connection } from "../../../../web/sdk/connection.js";
import { Game } from "../../../../web/sdk/game.js";
import { openWebSocket } from "../../../../web/sdk/websocket.js";

const PERFECT = { roundTripMs: 0, jitterMs: 0, loss: 0 };
const POOR = { roundTripMs: 150, jitterMs: 20, loss: 0.05 };
const SHOOTERS_ON_EACH_LINK = 6;
const CLOCK_TICKS_PER_SECOND = 100;
const TOKEN = drawSecret();

const [mode, seconds = "120"] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "sparkfield-"));
const env = { ...process.env, CABINET_ADMIN_TOKEN: TOKEN };
const server = spawn("./cabinet", ["serve", "--port", "0", "--data", join(folder, "data")], {
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const url = await readyUrl();
  console.log(JSON.stringify(await { aim, crowd }[mode](url), null, 1));
} finally {
  server.kill("SIGKILL");
  rmSync(folder, { recursive: true });
}
process.exit();

function readyUrl() {
  return new Promise((ready) =>
    createInterface(server.stdout).on("line", (line) => /ready on http/.test(line) && ready(line.match(/http\S+/)[0])),
  );
}

/** Shooters on both links share an arena with its bots. So do others, in a copy of the game that does not rewind. */
async function aim(url) {
  installWithoutRewind(url);
  const groups = [];
  for (const gameType of ["sparkfield", "unwound"]) {
    for (const [name, link] of Object.entries({ perfect: PERFECT, poor: POOR })) {
      const tally = { gameType, link: name, shots: 0, hits: 0 };
      for (let i = 0; i < SHOOTERS_ON_EACH_LINK; i++) await play(url, gameType, link, tally, 60);
      groups.push(tally);
    }
  }
  await sleep(10_000);
  for (const tally of groups) Object.assign(tally, { shots: 0, hits: 0 });
  await sleep(seconds * 1000);
  return groups.map(({ gameType, link, shots, hits }) => ({ gameType, link, shots, hits, share: hits / shots }));
}

/** A hundred people with saved data, who all fly and fight. */
async function crowd(url) {
  const tally = { shots: 0, hits: 0, bytes: 0, packets: 0 };
  const players = [];
  for (let i = 0; i < 100; i++) players.push(await play(url, "sparkfield", PERFECT, tally, 30));
  await sleep(90_000);
  Object.assign(tally, { shots: 0, hits: 0, bytes: 0, packets: 0 });
  const [before, stolenBefore] = [cpuSeconds(server.pid), stolenSeconds()];
  await sleep(seconds * 1000);
  if (
    new Set(players.map(({ admission }) => admission.matchId)).size > 1 ||
    players.some(({ state }) => state !== "connected")
  )
    throw new Error("not all hundred are in one arena");
  return {
    hostCores: (cpuSeconds(server.pid) - before) / seconds,
    stolenCores: (stolenSeconds() - stolenBefore) / seconds,
    bytesDownPerClientSecond: tally.bytes / 100 / seconds,
    packetsPerClientSecond: tally.packets / 100 / seconds,
    shotsPerSecond: tally.shots / seconds,
  };
}

function installWithoutRewind(url) {
  const copy = join(folder, "unwound");
  cpSync("plugins/sparkfield", copy, { recursive: true });
  const replace = (file, old, text) => {
    const source = readFileSync(join(copy, file), "utf8");
    if (!source.includes(old)) throw new Error(`${file} no longer has ${old}`);
    writeFileSync(join(copy, file), source.replace(old, text));
  };
  replace("weapons.js", 'shooter.saw(ship, "at")', "ship.at");
  replace("game.js", '"sparkfield"', '"unwound"');
  replace("plugin.properties", "sparkfield", "unwound");
  execFileSync("./cabinet", ["plugin", "install", copy, "--url", url], { env });
}

async function play(url, gameType, link, tally, framesPerSecond) {
  const secret = drawSecret();
  const host = new Host(url, () => ({ "Cabinet-Guest": secret, Authorization: `Bearer ${TOKEN}` }));
  const admission = await host.join(placeOf("game-types", gameType), { name: "Shooter" });
  const schema = await host.request("GET", admission.schemaUrl);
  const connection = new Connection({
    admission,
    schema,
    rejoin: (ticket) => host.rejoin(ticket),
    openSocket: over(link, tally),
  });
  const game = new Game(connection);
  const flight = game.predict("at", (at, { move }, _, ship) =>
    move === null || !ship.get("hull") ? at : fly(at, move),
  );
  const systems = [game.interpolate("at"), flight, hunter(game, tally)];
  setInterval(() => game.frame(systems), 1000 / framesPerSecond);
  return connection;
}

/** Roams, and fires straight at the nearest ship that its screen shows in the clear. It knows nothing else. */
function hunter(game, tally) {
  const anywhere = () => ({ x: Math.random() * SIZE, y: Math.random() * SIZE });
  let goal = anywhere();
  return ({ me, events, players }, time) => {
    for (const { name, entity, value } of events) {
      if (name !== "beam" || entity !== me) continue;
      tally.shots++;
      tally.hits += Number(value.hit);
    }
    const at = me?.shown("at");
    if (!at) return;
    if (distance(at, goal) < 200) goal = anywhere();
    const [target] = players
      .filter((ship) => ship !== me && ship.has("at") && ship.get("hull") > 0 && ship.get("shieldedUntil") <= time.tick)
      .map((ship) => ship.shown("at"))
      .filter((there) => distance(at, there) < LASER.range - 40 && trace(at, headingTo(at, there), [there]).struck)
      .sort((a, b) => distance(at, a) - distance(at, b));
    game.hold("move", headingTo(at, goal));
    game.hold("aim", headingTo(at, target ?? goal));
    game.hold("fire", { laser: target !== undefined, rocket: mode === "crowd" && target !== undefined });
  };
}

/** Each packet takes half the round trip, give or take the jitter, and may be lost. */
function over({ roundTripMs, jitterMs, loss }, tally) {
  function carry(deliver) {
    if (roundTripMs === 0) deliver();
    else if (Math.random() >= loss) setTimeout(deliver, roundTripMs / 2 + (2 * Math.random() - 1) * jitterMs);
  }
  return (admission, listener) => {
    function received(packet) {
      tally.bytes += packet.length;
      tally.packets++;
      carry(() => listener.received(packet));
    }
    const socket = openWebSocket(admission, { ...listener, received });
    return { send: (packet) => carry(() => socket.send(packet)), close: socket.close };
  };
}

/** With its children, which are the scripts' runners. */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  const children = readdirSync("/proc").filter((other) => /^\d+$/.test(other) && parentOf(other) === `${pid}`);
  return children.reduce(
    (sum, child) => sum + cpuSeconds(child),
    (Number(fields[11]) + Number(fields[12])) / CLOCK_TICKS_PER_SECOND,
  );
}

function parentOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")[1];
  } catch {
    return undefined;
  }
}

function stolenSeconds() {
  return Number(readFileSync("/proc/stat", "utf8").split(/\s+/)[8]) / CLOCK_TICKS_PER_SECOND;
}
