// Seeded chance. `world.random` draws what Java's SplittableRandom does, so a seed means the same in both languages.
import * as expect from "./expect.js";
import { Misuse } from "./expect.js";

const GOLDEN_GAMMA = 0x9e3779b97f4a7c15n;
const MAX_INT = 2 ** 31 - 1;

/** @param {bigint} bits @param {bigint} shift @param {bigint} factor */
function stir(bits, shift, factor) {
  return BigInt.asUintN(64, (bits ^ (bits >> shift)) * factor);
}

/** The SplitMix generator of Steele, Lea and Flood. */
export class SplitMix {
  #position;
  #gamma;

  /** @param {bigint} seed */
  constructor(seed, gamma = GOLDEN_GAMMA) {
    this.#position = BigInt.asUintN(64, seed);
    this.#gamma = gamma;
  }

  /** Says how many numbers have been drawn. */
  get fingerprint() {
    return Number(BigInt.asIntN(32, this.#position));
  }

  int32() {
    const bits = stir(stir(this.#advance(), 33n, 0x62a9d9ed799705f5n), 28n, 0xcb24d0a5c88c35b3n);
    return Number(bits >> 32n) | 0;
  }

  uint64() {
    const bits = stir(stir(this.#advance(), 30n, 0xbf58476d1ce4e5b9n), 27n, 0x94d049bb133111ebn);
    return bits ^ (bits >> 31n);
  }

  fraction() {
    return Number(this.uint64() >> 11n) / 2 ** 53;
  }

  /** A generator with a stream of its own. */
  split() {
    const seed = this.uint64();
    const bits = stir(stir(this.#advance(), 33n, 0xff51afd7ed558ccdn), 33n, 0xc4ceb9fe1a85ec53n);
    const gamma = (bits ^ (bits >> 33n)) | 1n;
    const transitions = (gamma ^ (gamma >> 1n)).toString(2).replaceAll("0", "").length;
    return new SplitMix(seed, transitions < 24 ? gamma ^ 0xaaaaaaaaaaaaaaaan : gamma);
  }

  #advance() {
    this.#position = BigInt.asUintN(64, this.#position + this.#gamma);
    return this.#position;
  }
}

/** What a script is given of a generator. @param {SplitMix} source */
export function randomFrom(source) {
  return expect.only("method of random", {
    /** @param {number} first @param {number} [second] */
    nextInt(first, second) {
      const [origin, bound] = interval("nextInt", expect.whole, first, second);
      return wholeBetween(source, origin, bound);
    },
    /** @param {number} [first] @param {number} [second] */
    nextDouble(first = 1, second) {
      const [origin, bound] = interval("nextDouble", expect.number, first, second);
      const drawn = source.fraction() * (bound - origin) + origin;
      return drawn < bound ? drawn : origin;
    },
    nextBoolean: () => source.int32() < 0,
    nextGaussian: () => Math.sqrt(-2 * Math.log(1 - source.fraction())) * Math.cos(2 * Math.PI * source.fraction()),
  });
}

/** @param {string} method @param {(where: string, value: unknown) => number} read @param {number} first @param {number | undefined} second */
function interval(method, read, first, second) {
  const origin = second === undefined ? 0 : read(method, first);
  const bound = read(method, second ?? first);
  if (origin < bound && Number.isFinite(bound - origin)) return [origin, bound];
  throw new Misuse(`${method} takes a finite bound above ${origin}, not ${bound}; the bound itself is never drawn`);
}

/** Draws again rather than favour any number. @param {SplitMix} source @param {number} origin @param {number} bound */
function wholeBetween(source, origin, bound) {
  const count = bound - origin;
  for (;;) {
    const bits = source.int32();
    if ((count & (count - 1)) === 0) return origin + (bits & (count - 1));
    if (count > MAX_INT) {
      if (bits >= origin && bits < bound) return bits;
    } else {
      const positive = bits >>> 1;
      const offset = positive % count;
      if (positive - offset + count - 1 <= MAX_INT) return origin + offset;
    }
  }
}

/** Doty-Humphrey's small fast counting generator, for `Math.random`: libraries draw many numbers, and big integers are slow. */
export class FastRandom {
  /** @param {SplitMix} seeds */
  constructor(seeds) {
    this.state = Int32Array.of(seeds.int32(), seeds.int32(), seeds.int32(), 1);
  }

  fraction() {
    return ((this.#next() >>> 5) * 2 ** 26 + (this.#next() >>> 6)) / 2 ** 53;
  }

  #next() {
    const { state } = this;
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result;
  }
}
