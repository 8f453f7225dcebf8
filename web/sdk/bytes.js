/** Big-endian numbers, varints and packed booleans. Reading past the end throws a RangeError. */

const NUMBERS = /** @type {const} */ ({
  u8: [1, "Uint8"],
  i8: [1, "Int8"],
  u16: [2, "Uint16"],
  i16: [2, "Int16"],
  u32: [4, "Uint32"],
  i32: [4, "Int32"],
  f32: [4, "Float32"],
});
const VARINT_BYTES = 5;
export const MAX_VARINT = 2 ** 31 - 1;

/** @typedef {keyof typeof NUMBERS} Wire */

export class Reader {
  #bytes;
  #view;
  #at = 0;
  /** Which bit of the last byte read is the next boolean; 8 when it needs a new byte. */
  #bit = 8;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get done() {
    return this.#at === this.#bytes.length;
  }

  /** Ends a run of booleans. */
  align() {
    this.#bit = 8;
  }

  /** @param {Wire} wire */
  number(wire) {
    const [size, name] = NUMBERS[wire];
    return this.#view[`get${name}`](this.#take(size));
  }

  /** @param {number} count */
  bytes(count) {
    return new Uint8Array(this.#bytes.subarray(this.#take(count), this.#at));
  }

  bool() {
    if (this.#bit === 8) {
      this.#take(1);
      this.#bit = 0;
    }
    return ((this.#bytes[this.#at - 1] >> this.#bit++) & 1) === 1;
  }

  varint() {
    let value = 0;
    for (let i = 0; i < VARINT_BYTES; i++) {
      const byte = this.number("u8");
      value = value * 128 + (byte & 127);
      if (byte < 128 && value <= MAX_VARINT) return value;
    }
    throw new RangeError("a varint is too long");
  }

  /** @param {number} count */
  #take(count) {
    if (this.#at + count > this.#bytes.length) throw new RangeError("the bytes end too soon");
    this.align();
    this.#at += count;
    return this.#at - count;
  }
}

export class Writer {
  /** @type {number[]} */
  #bytes = [];
  #bit = 8;

  /** @param {Wire} wire @param {number} value */
  number(wire, value) {
    const [size, name] = NUMBERS[wire];
    const bytes = new Uint8Array(size);
    new DataView(bytes.buffer)[`set${name}`](0, value);
    return this.bytes(bytes);
  }

  /** @param {Iterable<number>} bytes */
  bytes(bytes) {
    this.#bit = 8;
    for (const byte of bytes) this.#bytes.push(byte);
    return this;
  }

  /** @param {boolean} value */
  bool(value) {
    if (this.#bit === 8) {
      this.#bytes.push(0);
      this.#bit = 0;
    }
    this.#bytes[this.#bytes.length - 1] |= Number(value) << this.#bit++;
    return this;
  }

  /** @param {number} value */
  varint(value) {
    const groups = [value & 127];
    for (let rest = value >>> 7; rest > 0; rest >>>= 7) groups.unshift((rest & 127) | 128);
    return this.bytes(groups);
  }

  finish() {
    return Uint8Array.from(this.#bytes);
  }
}

/** How far `a` is ahead of `b` on a 16-bit counter, from -32768 to 32767. @param {number} a @param {number} b */
export function distance(a, b) {
  return ((a - b) << 16) >> 16;
}
