/** Commands and events that are larger than a packet. See docs/protocol.md. */
import { Writer } from "./bytes.js";

/** @import { Reader } from "./bytes.js" */

export const PIECE = 3;
export const GOT = 4;
export const IN_PIECES = 5;

const MAX_WHOLE_BYTES = 1150;
const MAX_BYTES = 257 * 1024;
/** After this many packets without progress, the sender goes back to the last byte that was confirmed. */
const PATIENCE_PACKETS = 20;
const MOST_HEADER_BYTES = 12;
const LEAST_PIECE_BYTES = 64;

/**
 * Stands before the ordered commands, for those of a large codec. One that does not fit a packet goes ahead in pieces, and takes
 * its place among them only once the host has it all.
 */
export class PieceSender {
  #stream;
  /** @type {Uint8Array[]} */
  #waiting = [];
  /** @type {Uint8Array | undefined} */
  #current;
  #inStream = false;
  #id = 0;
  #sent = 0;
  #confirmed = 0;
  #packetsWaited = 0;

  /** @param {(body: Uint8Array) => void} stream an empty body stands for what has gone in pieces */
  constructor(stream) {
    this.#stream = stream;
  }

  /** How many have yet to enter the stream. */
  get size() {
    return this.#waiting.length + Number(this.#current !== undefined && !this.#inStream);
  }

  /** Whether the host lacks pieces. Until it has them, the stream must stop short of an empty body. */
  get isSending() {
    return this.#confirmed < (this.#current?.length ?? 0);
  }

  /** @param {Uint8Array} body */
  add(body) {
    this.#waiting.push(body);
    this.#advance();
  }

  /** The host has applied the empty body. */
  settle() {
    this.#current = undefined;
    this.#advance();
  }

  restart() {
    this.#sent = this.#confirmed = this.#packetsWaited = 0;
  }

  /** @param {{id: number, count: number}} got */
  confirm({ id, count }) {
    if (!this.#current || id !== this.#id || count <= this.#confirmed) return;
    this.#confirmed = count;
    this.#sent = Math.max(this.#sent, count);
    this.#packetsWaited = 0;
    if (this.isSending || this.#inStream) return;
    this.#inStream = true;
    this.#stream(new Uint8Array());
    this.#advance();
  }

  /** The next piece, if one is due and fits. @param {number} roomBytes */
  message(roomBytes) {
    const current = this.#current;
    if (!current || !this.isSending) return undefined;
    if (++this.#packetsWaited > PATIENCE_PACKETS) {
      this.#sent = this.#confirmed;
      this.#packetsWaited = 0;
    }
    const room = roomBytes - MOST_HEADER_BYTES;
    if (this.#sent >= current.length || room < LEAST_PIECE_BYTES) return undefined;
    const piece = current.subarray(this.#sent, this.#sent + room);
    const head = new Writer().bytes([0, PIECE, 0, this.#id]).varint(current.length).varint(this.#sent);
    this.#sent += piece.length;
    return head.varint(piece.length).bytes(piece).finish();
  }

  #advance() {
    while (this.#waiting.length > 0) {
      const [next] = this.#waiting;
      if (next.length <= MAX_WHOLE_BYTES && (!this.#current || this.#inStream)) {
        this.#stream(next);
      } else if (!this.#current) {
        this.#current = next;
        this.#inStream = false;
        this.#id = (this.#id + 1) & 255;
        this.restart();
      } else {
        return;
      }
      this.#waiting.shift();
    }
  }
}

/** Puts together what the host sends in pieces over one connection. */
export class PieceReceiver {
  #id = -1;
  #bytes = new Uint8Array();
  #count = 0;
  #owesWord = false;

  /** @param {Reader} reader */
  read(reader) {
    const [id, length, offset] = [reader.number("u8"), reader.varint(), reader.varint()];
    const piece = reader.bytes(reader.varint());
    if (length > MAX_BYTES) throw new RangeError("an event is too large");
    if (id !== this.#id) [this.#id, this.#bytes, this.#count] = [id, new Uint8Array(length), 0];
    this.#owesWord = true;
    if (offset > this.#count) return;
    this.#bytes.set(piece, offset);
    this.#count = Math.max(this.#count, offset + piece.length);
  }

  get whole() {
    if (this.#count < this.#bytes.length) throw new RangeError("an event lacks its pieces");
    return this.#bytes;
  }

  /** Says how much has come, if a piece has since the last time. */
  takeWord() {
    if (!this.#owesWord) return undefined;
    this.#owesWord = false;
    return new Writer().bytes([0, GOT, 0, this.#id]).varint(this.#count).finish();
  }
}
