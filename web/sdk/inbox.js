import { distance, Reader } from "./bytes.js";
import { decode, decodeChunk } from "./codec.js";
import { GOT, IN_PIECES, PIECE, PieceReceiver } from "./pieces.js";

/** @import { EntityRecord, Update } from "./source.js" */

const PLATFORM = 0;
const EVENT = 1;
const TIMING = 2;
const GONE = 128;
const ACKNOWLEDGED_BITS = 32;

/** Decodes the host's game data, drops stale packets and repeated events, and keeps what to acknowledge. */
export class Inbox {
  /** The newest sequence applied, and a bit for each of those before it. */
  applied = { newest: 0, bits: 0 };
  pieces = new PieceReceiver();
  #schema;
  #components;
  #empty = true;
  /** @type {number | undefined} */
  #lastEvent;

  /** @param {CabinetView.Schema} schema */
  constructor(schema) {
    this.#schema = schema;
    this.#components = new Map(schema.components.map((each) => [each.system * 256 + each.function, each]));
  }

  /** Begins a new connection. Event numbers belong to the seat, so they go on. */
  restart() {
    this.applied = { newest: 0, bits: 0 };
    this.#empty = true;
    this.pieces = new PieceReceiver();
  }

  /**
   * Throws, changing nothing, if the packet does not match the schema.
   * @param {Uint8Array} packet
   * @returns {{update: Update, acknowledged: number, got?: {id: number, count: number}} | undefined} with only the low 16 bits of the tick
   */
  read(packet) {
    const reader = new Reader(packet.subarray(1));
    const sequence = reader.number("u16");
    const ahead = distance(sequence, this.applied.newest);
    if (ahead <= 0) return undefined;

    /** @type {Update} */
    const update = { tick: reader.number("u16"), records: [], events: [], lost: ahead > 1 };
    const acknowledged = reader.number("u16");
    let lastEvent = this.#lastEvent;
    let got;
    while (!reader.done) {
      const [system, code] = reader.bytes(3);
      if (system === PLATFORM && code === TIMING) {
        update.timing = reader.number("i8");
      } else if (system === PLATFORM && code === PIECE) {
        this.pieces.read(reader);
      } else if (system === PLATFORM && code === GOT) {
        got = { id: reader.number("u8"), count: reader.varint() };
      } else if (system === PLATFORM && (code === EVENT || code === IN_PIECES)) {
        const number = reader.number("u16");
        const event = code === EVENT ? this.#event(reader) : undefined;
        if (lastEvent !== undefined && distance(number, lastEvent) <= 0) continue;
        lastEvent = number;
        update.events.push(event ?? this.#event(new Reader(this.pieces.whole)));
      } else {
        update.records.push(...this.#records(system, code, reader));
      }
    }

    const earlier = ahead < ACKNOWLEDGED_BITS ? this.applied.bits << ahead : 0;
    const previous = ahead <= ACKNOWLEDGED_BITS && !this.#empty ? 1 << (ahead - 1) : 0;
    this.applied = { newest: sequence, bits: (earlier | previous) >>> 0 };
    this.#empty = false;
    this.#lastEvent = lastEvent;
    return { update, acknowledged, got };
  }

  /** @param {Reader} reader */
  #event(reader) {
    const event = this.#schema.events[reader.number("u8")];
    if (!event) throw new RangeError("an event is not in the schema");
    return { name: event.name, ...subject(reader), value: decode(event.codec, reader) };
  }

  /** @param {number} system @param {number} code @param {Reader} reader @returns {EntityRecord[]} */
  #records(system, code, reader) {
    const component = this.#components.get(system * 256 + (code % GONE));
    if (!component) throw new RangeError(`function ${code} of system ${system} is not in the schema`);
    return Array.from({ length: reader.number("u8") }, () => readRecord(component, reader, code < GONE));
  }
}

/** @param {CabinetView.Declaration} component @param {Reader} reader @param {boolean} present @returns {EntityRecord} */
export function readRecord({ name, codec }, reader, present) {
  const record = { ...subject(reader), component: name };
  if (codec.large)
    return { ...record, chunk: reader.varint(), value: present ? reader.bytes(reader.varint()) : undefined };
  if (codec.type !== "grid") return { ...record, value: present ? decode(codec, reader) : undefined };
  const chunk = reader.number("u8");
  if (chunk * codec.chunk >= codec.width * codec.height) throw new RangeError(`${name} has no chunk ${chunk}`);
  return { ...record, chunk, value: present ? decodeChunk(codec, chunk, reader) : undefined };
}

/** Reads which entity a record or event is about. @param {Reader} reader */
export function subject(reader) {
  const code = reader.varint();
  return { entity: code >>> 1, owner: code & 1 ? reader.varint() : undefined };
}
