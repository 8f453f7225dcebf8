/** A model host for one seat, written from docs/protocol.md. Its game slides `x` by the held input `push`. */
import { distance, Reader, Writer } from "../sdk/bytes.js";
import { encode } from "../sdk/codec.js";
import { Connection } from "../sdk/connection.js";
import { Link, Simulation, seeded } from "./simulation.js";

const int = (wire, min, max) => ({ type: "int", wire, min, max });
const i32 = int("i32", -1e9, 1e9);
const struct = (fields) => ({
  type: "struct",
  fields: Object.entries(fields).map(([name, codec]) => ({ name, codec })),
});
const component = (name, system, code, codec, everyTicks = 1) => ({ name, system, function: code, everyTicks, codec });
const ME = 1;
const KEY = [1, 2, 3, 4, 5, 6, 7, 8];

export const schemaOf = (everyTicks = 1) => ({
  id: "slider",
  tickRate: 30,
  components: [
    component(
      "match",
      0,
      8,
      struct({
        phase: { type: "enum", values: ["waiting", "running"] },
        startsIn: { type: "optional", of: i32 },
        startedAt: i32,
      }),
    ),
    component("you", 0, 9, struct({ player: { type: "player" }, commands: int("u16", 0, 65535), since: i32 })),
    component("player", 0, 10, struct({ name: { type: "string", maxBytes: 9 } })),
    component("x", 1, 0, i32, everyTicks),
  ],
  events: [{ name: "result", codec: struct({ outcome: { type: "enum", values: ["finished"] } }) }],
  inputs: [{ name: "push", codec: int("i8", -9, 9) }],
  commands: [{ name: "say", codec: int("u16", 0, 65535) }],
});

export function connect({ everyTicks = 1, firstTick = 100, ...conditions } = {}) {
  const simulation = new Simulation();
  const link = new Link(simulation, conditions);
  const host = new SliderHost(simulation, link, schemaOf(everyTicks), firstTick);
  const { now, every } = simulation;
  const { schema, openSocket } = host;
  const rejoin = (ticket) => host.rejoin(ticket);
  const random = seeded(conditions.seed ?? 1);
  const connection = new Connection({ admission: host.admit(), schema, rejoin, openSocket, now, every, random });
  return { simulation, link, host, connection };
}

class SliderHost {
  x = 0;
  push = 0;
  /** `x` after each game tick. */
  history = [];
  said = [];
  commands = 65530;
  tickets = 0;
  left = false;
  result = false;
  down = false;
  /** A number while the match stands still. */
  startsIn = null;
  /** When each rejoin came. */
  asked = [];
  #ahead = new Map();
  #appliedFor = 0;
  #margin;
  #peer;

  constructor(simulation, link, schema, tick) {
    Object.assign(this, { link, schema, tick, startedAt: tick });
    this.stop = simulation.every(() => this.step(), 1000 / schema.tickRate);
  }

  admit() {
    return { userId: 0x020000, ticket: `${++this.tickets}`.padStart(32, "0") };
  }

  get connected() {
    return this.#peer !== undefined;
  }

  async rejoin() {
    this.asked.push(this.link.simulation.now());
    if (this.down) throw new Error("refused");
    return this.admit();
  }

  openSocket = (_, listener) => {
    const peer = { listener, sequence: 0, newest: 0, acknowledged: 0, sent: new Map() };
    this.link.simulation.after(0, listener.opened);
    const close = () => {
      if (peer === this.#peer) this.#peer = undefined;
    };
    return { send: (packet) => this.link.carry(() => this.#receive(peer, packet)), close };
  };

  /** Ends the connection with a header: 1 is "disconnect" and 2 "timed out". */
  dismiss(header) {
    this.#send(this.#peer, Uint8Array.of(header));
    this.#peer = undefined;
  }

  kill() {
    this.down = true;
    this.#peer.listener.closed();
  }

  /** Comes back without the last ticks and commands, and stands still. */
  resume({ lostTicks = 0, lostCommands = 0 } = {}) {
    Object.assign(this, { down: false, startsIn: 0, tick: this.tick - lostTicks });
    this.history.length -= lostTicks;
    this.x = this.history.at(-1);
    this.said.length -= lostCommands;
    this.commands = (this.commands - lostCommands) & 0xffff;
    this.#ahead.clear();
    this.#appliedFor = 0;
  }

  step() {
    if (this.down) return;
    if (this.startsIn === null) this.#advance();
    if (this.#peer) this.#send(this.#peer, this.#gameData(this.#peer));
  }

  #advance() {
    this.tick++;
    if (this.#ahead.has(this.tick)) this.#apply(this.tick, this.#ahead.get(this.tick));
    this.#ahead.delete(this.tick);
    this.x += this.push;
    this.history[this.tick - this.startedAt] = this.x;
  }

  #gameData(peer) {
    const writer = new Writer().number("u8", 0).number("u16", ++peer.sequence);
    writer.number("u16", this.tick).number("u16", peer.newest);
    const values = [
      { phase: "running", startsIn: this.startsIn, startedAt: this.startedAt },
      { player: ME, commands: this.commands, since: peer.since },
      { name: "Ada" },
      this.x,
    ];
    this.schema.components.forEach(({ name, system, function: code, everyTicks, codec }, i) => {
      const bytes = encode(codec, values[i]);
      const last = peer.sent.get(name);
      const due = this.startsIn !== null || this.tick % everyTicks === 0;
      if ((last?.text === `${bytes}` && !last.lost) || !due) return;
      peer.sent.set(name, { text: `${bytes}`, sequence: peer.sequence });
      writer.bytes([system, code, 0, 1, i < 2 ? 0 : 2 * ME]).bytes(bytes);
    });
    if (this.result) writer.bytes([0, 1, 0, 0, 7, 0, 0, 0]);
    if (this.tick % 10 === 0 && this.#margin !== undefined) {
      writer.bytes([0, 2, 0]).number("i8", Math.max(-128, this.#margin));
      this.#margin = undefined;
    }
    return writer.finish();
  }

  #send(peer, packet) {
    this.link.carry(() => peer.listener.received(packet));
  }

  #receive(peer, packet) {
    if (this.down) return;
    const reader = new Reader(packet.subarray(13));
    if (packet[4] === 0) {
      this.#send(peer, Uint8Array.of(...new Uint8Array(10), ...KEY));
    } else if (packet[4] === 2) {
      this.left = true;
      this.#send(peer, Uint8Array.of(1));
    } else {
      if (peer.since === undefined) [this.#peer, peer.since] = [peer, this.tick];
      const sequence = reader.number("u16");
      if (peer !== this.#peer || distance(sequence, peer.newest) <= 0) return;
      peer.newest = sequence;
      this.#noteLosses(peer, reader.number("u16"), reader.number("u32"));
      this.#messages(reader);
    }
  }

  #noteLosses(peer, newest, bits) {
    for (const record of peer.sent.values()) {
      const age = distance(newest, record.sequence);
      if (age >= 0) record.lost ??= age > 32 || (age > 0 && ((bits >>> (age - 1)) & 1) === 0);
    }
  }

  #messages(reader) {
    let margin;
    while (!reader.done) {
      if (reader.bytes(3)[1] === 0) {
        reader.number("u8");
        const tick = this.tick + distance(reader.number("u16"), this.tick);
        const push = reader.number("i8");
        margin = tick - (this.tick + 1);
        if (margin >= 0 && margin < 31) this.#ahead.set(tick, push);
        else if (tick > this.#appliedFor) this.#apply(Math.min(tick, this.tick), push);
      } else {
        const [number, , value] = [reader.number("u16"), reader.number("u8"), reader.number("u16")];
        if (distance(number, this.commands) !== 1 || this.startsIn !== null) continue;
        this.commands = number;
        this.said.push(value);
      }
    }
    if (margin !== undefined) this.#margin = Math.min(margin, this.#margin ?? margin);
  }

  #apply(tick, push) {
    this.#appliedFor = tick;
    this.push = push;
  }
}
