const SWEEP_TICKS = 126;
const TICKS_BETWEEN_SEATS = 20;

/**
 * The values of one sweep, a tick each. `make` gets a function that swings through 90% of a range, some quarters of
 * a turn ahead.
 * @template T
 * @param {(swing: (min: number, max: number, quarters?: number) => number) => T} make
 */
export function sweep(make) {
  return Array.from({ length: SWEEP_TICKS }, (_, tick) =>
    make((min, max, quarters = 0) => {
      const turns = tick / SWEEP_TICKS + quarters / 4;
      return min + (0.5 + 0.45 * Math.sin(2 * Math.PI * turns)) * (max - min);
    }),
  );
}

/** Sends every player's input once a tick: in one burst for each match, with the matches spread over the tick. */
export class Inputs {
  #matches;

  /** @param {Uint8Array[]} values of a sweep @param {number} matches @param {number} tickRate */
  constructor(values, matches, tickRate) {
    this.#matches = Array.from({ length: matches }, () => []);
    const start = performance.now();
    const burst = (number) => {
      const tick = Math.floor(number / matches);
      for (const [seat, send] of this.#matches[number % matches].entries()) {
        send(values[(tick + TICKS_BETWEEN_SEATS * seat) % values.length]);
      }
      const waitMs = start + ((number + 1) * 1000) / tickRate / matches - performance.now();
      if (waitMs > 0) setTimeout(burst, waitMs, number + 1);
      else setImmediate(burst, number + 1);
    };
    burst(0);
  }

  /** @param {number} match @param {(value: Uint8Array) => void} send */
  add(match, send) {
    this.#matches[match].push(send);
  }
}
