// The host and a realm speak in 64-bit floats: they hold any value exactly, and an interpreter writes one in a single step.
import { Misuse } from "./expect.js";

/** @import { Carrier } from "./values.js" */
/** @import { World } from "./world.js" */

/** As many as the host takes in one reply. */
const MAX_NUMBERS = 4_000_000;
export const USUAL_CAPACITY = 2048;
const FEW = 8;

export class NumberWriter {
  length = 0;
  /** Where the last whole edit ends. A value is written as it is checked, so one that is refused leaves half an edit. */
  kept = 0;

  constructor(capacity = USUAL_CAPACITY) {
    this.numbers = new Float64Array(capacity);
  }

  clear() {
    if (this.numbers.length > 8 * Math.max(USUAL_CAPACITY, this.length))
      this.numbers = new Float64Array(USUAL_CAPACITY);
    this.length = 0;
    this.kept = 0;
  }

  /** Begins an edit, which counts once it is kept. @param {number} code @param {number} id @param {number} detail */
  begin(code, id, detail) {
    const at = this.kept;
    if (at + 3 > this.numbers.length) this.#grow();
    const { numbers } = this;
    numbers[at] = code;
    numbers[at + 1] = id;
    numbers[at + 2] = detail;
    this.length = at + 3;
  }

  keep() {
    this.kept = this.length;
  }

  /** @param {number} number */
  push(number) {
    if (this.length === this.numbers.length) this.#grow();
    this.numbers[this.length++] = number;
  }

  #grow() {
    if (this.numbers.length >= MAX_NUMBERS) {
      throw new Misuse(`one tick changed over ${MAX_NUMBERS / 1e6} million values; is this loop endless?`);
    }
    const larger = new Float64Array(Math.min(MAX_NUMBERS, 2 * this.numbers.length));
    larger.set(this.numbers);
    this.numbers = larger;
  }
}

/** Checks a value, and returns it as the host would send it. @param {Carrier} carrier @param {unknown} value */
export function numbersOf(carrier, value) {
  const out = new NumberWriter(FEW);
  carrier.take(value, out);
  return out.numbers.subarray(0, out.length);
}

/** @param {string} text */
export function numbersOfText(text) {
  return [text.length, ...text.split("").map((unit) => unit.charCodeAt(0))];
}

export class NumberReader {
  at = 0;

  /**
   * @param {Float64Array} numbers
   * @param {World} world where references lead
   * @param {boolean} asSent whether reals are rounded, as a packet would have them
   */
  constructor(numbers, world, asSent) {
    this.numbers = numbers;
    this.world = world;
    this.asSent = asSent;
  }

  next() {
    return this.numbers[this.at++];
  }

  /** The same for a whole number, which engines keep apart from a float that equals it. */
  whole() {
    return this.numbers[this.at++] | 0;
  }

  /** A copy of the numbers that follow their count. */
  counted() {
    const length = this.whole();
    this.at += length;
    return this.numbers.slice(this.at - length, this.at);
  }

  text() {
    let text = "";
    for (let left = this.whole(); left > 0; left--) text += String.fromCharCode(this.next());
    return text;
  }
}
