/** The envelopes of docs/protocol.md. */
import { Writer } from "./bytes.js";

export const MAX_PACKET_BYTES = 1200;
export const INPUT_HEADER_BYTES = 21;
const HELLO_BYTES = 64;
const WELCOME_BYTES = 18;
const KEY_BYTES = 8;

const Kind = { HELLO: 0, INPUT: 1, GOODBYE: 2 };
export const Header = { GAME_DATA: 0, DISCONNECT: 1, TIMED_OUT: 2 };

/** @param {number} userId @param {string} ticket in hex */
export function hello(userId, ticket) {
  const secret = (ticket.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
  const packet = new Uint8Array(HELLO_BYTES);
  packet.set(start(userId, Kind.HELLO, secret).finish());
  return packet;
}

/**
 * @param {number} userId
 * @param {Uint8Array} key
 * @param {number} sequence
 * @param {{newest: number, bits: number}} applied
 * @param {Uint8Array[]} messages
 */
export function input(userId, key, sequence, applied, messages) {
  const writer = start(userId, Kind.INPUT, key).number("u16", sequence);
  writer.number("u16", applied.newest).number("u32", applied.bits);
  for (const message of messages) writer.bytes(message);
  return writer.finish();
}

/** @param {number} userId @param {Uint8Array} key */
export function goodbye(userId, key) {
  return start(userId, Kind.GOODBYE, key).finish();
}

/** The key, if the packet is a welcome. @param {Uint8Array} packet */
export function welcomeKey(packet) {
  const zeroAt = [0, 1, 2, 7, 8, 9];
  const welcome = packet.length === WELCOME_BYTES && zeroAt.every((at) => packet[at] === 0);
  return welcome ? new Uint8Array(packet.subarray(-KEY_BYTES)) : undefined;
}

/** @param {number} userId @param {number} kind @param {Iterable<number>} secret */
function start(userId, kind, secret) {
  return new Writer().number("i32", userId).number("u8", kind).bytes(secret);
}
