import { distance, Writer } from "./bytes.js";
import { declared, encode } from "./codec.js";
import { INPUT_HEADER_BYTES, MAX_PACKET_BYTES } from "./packets.js";
import { IN_PIECES, PieceSender } from "./pieces.js";

const Code = { HELD: 0, COMMAND: 1, FOLLOW: 2 };
const ROOM_BYTES = MAX_PACKET_BYTES - INPUT_HEADER_BYTES;
const REPEATED_TICKS = 4;
const COMMANDS_PER_PACKET = 8;
const MAX_WAITING_COMMANDS = 256;

/** What a client repeats until the host has it: held input, commands, and whom to follow. */
export class Outbox {
  #schema;
  /** Oldest first, each with the sequence that first carried it. @type {{bytes: Uint8Array, sequence?: number}[]} */
  #held = [];
  /** Each is its index and value. @type {Uint8Array[]} */
  #commands = [];
  pieces = new PieceSender((body) => this.#commands.push(body));
  /** The number of the last command applied, once the host has said. @type {number | undefined} */
  #applied;
  /** @type {number | undefined} */
  #follow;

  /** @param {CabinetView.Schema} schema */
  constructor(schema) {
    this.#schema = schema;
  }

  get hasCommands() {
    return this.#commands.length + this.pieces.size > 0;
  }

  /** Begins a new connection. Commands wait on, since their numbers belong to the seat. */
  restart() {
    this.#held = [];
    this.pieces.restart();
  }

  /** @param {number} tick @param {CabinetView.Inputs} inputs */
  hold(tick, inputs) {
    const messages = Object.entries(inputs).map(([name, value]) => {
      const { index, codec } = declared(this.#schema, "inputs", name);
      const head = message(Code.HELD).number("u8", index).number("u16", tick);
      return { bytes: head.bytes(encode(codec, value, name)).finish() };
    });
    this.#held = [...this.#held, ...messages].slice(-REPEATED_TICKS * messages.length);
  }

  /** @param {{index: number, codec: CabinetView.Codec}} command @param {string} name @param {unknown} value */
  command({ index, codec }, name, value) {
    if (this.#commands.length + this.pieces.size === MAX_WAITING_COMMANDS) {
      throw new RangeError(`${MAX_WAITING_COMMANDS} commands are already waiting for the host`);
    }
    const body = new Writer()
      .number("u8", index)
      .bytes(encode(codec, value, name))
      .finish();
    if (codec.large) this.pieces.add(body);
    else this.#commands.push(body);
  }

  /** @param {number | undefined} playerId */
  follow(playerId) {
    this.#follow = playerId;
  }

  /** @param {number} sequence the newest that the host applied @param {{commands: number, player: number}} you */
  confirm(sequence, you) {
    this.#held = this.#held.filter((each) => each.sequence === undefined || distance(each.sequence, sequence) > 0);
    const done = this.#commands.splice(0, distance(you.commands, this.#applied ?? you.commands));
    if (done.some((body) => body.length === 0)) this.pieces.settle();
    this.#applied = you.commands;
    if (you.player === this.#follow) this.#follow = undefined;
  }

  /** The messages for a packet. When they do not all fit, the oldest held input gives way. @param {number} sequence @param {Uint8Array} [got] */
  messages(sequence, got) {
    const messages = got ? [got] : [];
    let room = ROOM_BYTES - (got?.length ?? 0);
    if (this.#follow !== undefined) messages.push(message(Code.FOLLOW).varint(this.#follow).finish());
    for (const bytes of this.#numberedCommands()) {
      if (messages.length > 0 && room - bytes.length < ROOM_BYTES / 2) break;
      messages.push(bytes);
      room -= bytes.length;
    }
    for (const held of [...this.#held].reverse()) {
      if (held.bytes.length > room) break;
      messages.unshift(held.bytes);
      room -= held.bytes.length;
      held.sequence ??= sequence;
    }
    const piece = this.pieces.message(room);
    return piece ? [...messages, piece] : messages;
  }

  #numberedCommands() {
    const applied = this.#applied;
    if (applied === undefined) return [];
    const next = this.#commands.slice(0, COMMANDS_PER_PACKET);
    const unready = this.pieces.isSending ? next.findIndex((body) => body.length === 0) : -1;
    return (unready < 0 ? next : next.slice(0, unready)).map((bytes, i) => {
      const number = applied + 1 + i;
      return message(bytes.length === 0 ? IN_PIECES : Code.COMMAND)
        .number("u16", number)
        .bytes(bytes)
        .finish();
    });
  }
}

/** @param {number} code */
function message(code) {
  return new Writer().bytes([0, code, 0]);
}
