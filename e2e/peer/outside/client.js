// A client of docs/protocol.md that acknowledges packets without decoding them, so that a thousand cost little.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { distance } from "../../../web/sdk/bytes.js";
import { Header, hello, INPUT_HEADER_BYTES, input, welcomeKey } from "../../../web/sdk/packets.js";

const HELLO_EVERY_MS = 200;
const ACKNOWLEDGED_BITS = 32;
/** Offsets into an input packet whose one message holds the first input. */
const At = { SEQUENCE: 13, NEWEST: 15, BITS: 17, TICK: INPUT_HEADER_BYTES + 4, VALUE: INPUT_HEADER_BYTES + 6 };

/** Each gives a socket with `send` and the event `message`. */
export const TRANSPORTS = {
  udp: {
    protocol: 1,
    async open(admission) {
      const socket = createSocket("udp4");
      socket.connect(admission.port, "127.0.0.1");
      await once(socket, "connect");
      return socket;
    },
  },
  ws: {
    protocol: 2,
    async open(admission, hostUrl) {
      const { WebSocket } = await import("ws");
      const socket = new WebSocket(new URL(admission.socketUrl, hostUrl));
      socket.on("close", (code) => assert.fail(`a client was disconnected (${code})`));
      await once(socket, "open");
      return socket;
    },
  },
};

/** Takes the seat, and returns a function that sends one tick's input. */
export async function connect(socket, admission, tally) {
  const header = input(admission.userId, await greet(socket, admission), 0, { newest: 0, bits: 0 }, []);
  const count = tally.addClient();
  let sequence = 0;
  let newest = 0;
  let bits = 0;
  let tick = 0;

  socket.on("message", (packet) => {
    assert.equal(packet[0], Header.GAME_DATA, "a client lost its seat");
    const ahead = distance(packet.readUInt16BE(1), newest);
    if (ahead <= 0) return;
    bits = ahead > ACKNOWLEDGED_BITS ? 0 : ((bits << 1) | 1) << (ahead - 1);
    newest = packet.readUInt16BE(1);
    count(packet.length, packet.readUInt16BE(3) !== tick);
    tick = packet.readUInt16BE(3);
  });

  return (value) => {
    const packet = Buffer.alloc(At.VALUE + value.length);
    sequence = (sequence + 1) & 0xffff;
    packet.set(header);
    packet.writeUInt16BE(sequence, At.SEQUENCE);
    packet.writeUInt16BE(newest, At.NEWEST);
    packet.writeInt32BE(bits, At.BITS);
    packet.writeUInt16BE(tick, At.TICK);
    packet.set(value, At.VALUE);
    socket.send(packet);
  };
}

async function greet(socket, { userId, ticket }) {
  const send = () => socket.send(hello(userId, ticket));
  const again = setInterval(send, HELLO_EVERY_MS);
  send();
  const [welcome] = await once(socket, "message");
  clearInterval(again);
  return welcomeKey(welcome) ?? assert.fail("a client was not welcomed");
}
