// The feel benchmark: automatic players on a perfect and a poor link, side by side in one endless room.
//   node --experimental-websocket feel.js http://localhost:8080 [seconds] [seats per group]
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "../../../../web/sdk/connection.js";
import { Game } from "../../../../web/sdk/game.js";
import { openWebSocket } from "../../../../web/sdk/websocket.js";
import { Autoplayer } from "./autoplayer.js";
import { Referee } from "./referee.js";

const [host, seconds = 180, seatsPerGroup = 8] = process.argv.slice(2);
const LEAST_FRAMES_PER_SECOND = 50;
const POOR = { roundTripMs: 120, jitterMs: 20, loss: 0.05 };
const GROUPS = [
  { name: "perfect link", predicts: true },
  { name: "poor link", link: POOR, predicts: true },
  { name: "poor link, no prediction", link: POOR, predicts: false },
];

async function ask(path, init) {
  const reply = await fetch(new URL(path, host), init);
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${text}`);
  return text && JSON.parse(text);
}

const post = (path, body, headers) => ask(path, { method: "POST", body: JSON.stringify(body), headers });

/** Each packet, each way, is lost or delayed on its own, so they also overtake each other. */
function carry(link, deliver) {
  if (!link) deliver();
  else if (Math.random() >= link.loss) {
    setTimeout(deliver, link.roundTripMs / 2 + (2 * Math.random() - 1) * link.jitterMs);
  }
}

async function seat(room, group) {
  const admission = await post(`/api/rooms/${room.code}/join`, { name: "Auto", protocol: 2 });
  const schema = await ask(admission.schemaUrl);
  const referee = new Referee(schema);
  const openSocket = (_, listener) => {
    const received = (packet) => {
      referee.hear(packet);
      carry(group.link, () => listener.received(packet));
    };
    const socket = openWebSocket({ socketUrl: new URL(admission.socketUrl, host).href }, { ...listener, received });
    return { send: (packet) => carry(group.link, () => socket.send(packet)), close: socket.close };
  };
  const connection = new Connection({ admission, schema, openSocket, rejoin: async () => ({ reason: "dropped" }) });
  return { group, connection, referee, player: new Autoplayer(new Game(connection), group.predicts) };
}

const room = await post("/api/rooms", { gameType: "breakout99", options: { endless: true }, bots: false });
const seats = [];
for (let i = 0; i < seatsPerGroup * GROUPS.length; i++) seats.push(await seat(room, GROUPS[i % GROUPS.length]));
let frameCount = 0;
const frames = setInterval(() => {
  frameCount++;
  for (const { player } of seats) player.frame();
}, 1000 / 60);
await sleep(2000);
await post(`/api/rooms/${room.code}/start`, {}, { "Cabinet-Room-Key": room.ownerKey });
frameCount = 0;
await sleep(seconds * 1000);
clearInterval(frames);
// A view runs ahead of the host, which has yet to judge the last hits it showed.
await sleep(400);
if (seats.some(({ connection }) => connection.state !== "connected")) throw new Error("a seat lost its connection");
const frameRate = Math.round(frameCount / seconds);
if (frameRate < LEAST_FRAMES_PER_SECOND) throw new Error(`this machine is too busy: ${frameRate} frames a second`);
console.log(`${seconds} s at ${frameRate} frames a second`);

const rows = GROUPS.map((group) => {
  const sum = (count) => seats.filter((each) => each.group === group).reduce((total, each) => total + count(each), 0);
  return {
    group: group.name,
    returned: sum(({ referee }) => referee.returns),
    dropped: sum(({ referee }) => referee.drops),
    hitsShown: sum(({ player }) => player.hitsShown.length),
    shownButMissed: sum(({ player, referee }) => player.hitsShown.filter((tick) => !referee.bouncedAt(tick)).length),
  };
});
const share = ({ returned, dropped }) => returned / (returned + dropped);
const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`;
console.table(
  rows.map((row) => ({ ...row, share: percent(share(row)), ofPerfect: percent(share(row) / share(rows[0])) })),
);
for (const { connection } of seats) connection.leave();
