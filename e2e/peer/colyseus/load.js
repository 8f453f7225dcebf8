// Starts Colyseus and fills its rooms: with raw sockets that decode nothing, and one client of its SDK.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { Client, Protocol } from "@colyseus/sdk";
import WebSocket from "ws";
import { Inputs, sweep } from "../inputs.js";
import { supervise } from "../processes.js";
import { PLAYERS, TICK_RATE, WIDTH } from "../script/board.js";
import { PADDLE_INPUT, ROOM_NAME } from "./messages.js";
import { Witness } from "./witness.js";

const PADDLES = sweep((swing) => swing(0, WIDTH - 1))
  .map(Math.round)
  .map((x) => Uint8Array.of(x & 255, x >> 8));

/** @returns {Promise<import("../measure.js").Load>} */
export async function startLoad({ matches }, tally) {
  const server = supervise(
    fork(new URL("server.js", import.meta.url), {
      env: { NODE_ENV: "production" },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    }),
  );
  const [{ port }] = await once(server, "message");
  const address = `127.0.0.1:${port}`;
  const inputs = new Inputs(PADDLES, matches, TICK_RATE);
  const first = await joinWithSdk(address);
  for (let match = 0; match < matches; match++) {
    const owner = match === 0 ? first : await joinRaw(address, `create/${ROOM_NAME}`, tally);
    const others = Array.from({ length: PLAYERS - 1 }, () => joinRaw(address, `joinById/${owner.roomId}`, tally));
    for (const { send } of [owner, ...(await Promise.all(others))]) inputs.add(match, send);
  }
  const witness = new Witness();
  first.room.onStateChange((state) => witness.see(state));
  return { pid: server.pid, players: matches * PLAYERS, check: () => witness.assertLiveGame() };
}

async function joinRaw(address, method, tally) {
  const reply = await fetch(`http://${address}/matchmake/${method}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  assert(reply.ok, `matchmaking answered ${reply.status}`);
  const { processId, roomId, sessionId } = await reply.json();
  const socket = new WebSocket(`ws://${address}/${processId}/${roomId}?sessionId=${sessionId}`);
  socket.on("close", (code) => assert.fail(`a client was disconnected (${code})`));

  const count = tally.addClient();
  await new Promise((joined) => {
    socket.on("message", (data) => {
      count(data.length, data[0] === Protocol.ROOM_STATE_PATCH);
      if (data[0] === Protocol.JOIN_ROOM) socket.send(Buffer.of(Protocol.JOIN_ROOM));
      else if (data[0] === Protocol.ROOM_STATE) joined();
      else assert.equal(data[0], Protocol.ROOM_STATE_PATCH);
    });
  });
  return { roomId, send: (paddle) => socket.send(Buffer.of(Protocol.ROOM_DATA_BYTES, PADDLE_INPUT, ...paddle)) };
}

/** The SDK hides its packets, so this client is in no tally. */
async function joinWithSdk(address) {
  const room = await new Client(`ws://${address}`).create(ROOM_NAME);
  room.reconnection.enabled = false;
  room.onLeave((code) => assert.fail(`the SDK's client was disconnected (${code})`));
  return { room, roomId: room.roomId, send: (paddle) => room.sendBytes(PADDLE_INPUT, paddle) };
}
