/** A correction is a third of its size after this long. */
const EASING_SECONDS = 0.1;
const NEGLIGIBLE = 1e-3;
/** Where the blend is looked at, to learn the way from one value to another. */
const NEARLY = 0.99;

/** The gap between what was shown and what turned out to be right. It shrinks to nothing, so that the mistake is not seen. */
export class Correction {
  /** Shaped as the values are. @type {CabinetView.Value} */
  #gap;

  /**
   * Where the blend jumps, as for a teleport, so does this.
   * @param {CabinetView.Value} shown @param {CabinetView.Value} right @param {CabinetView.Blend} blend
   */
  begin(shown, right, blend) {
    const none = combine([right], () => 0);
    this.#gap = combine([none, blend(shown, right, NEARLY), shown, right], (_, near, was, is) => {
      const gap = (near - is) / (1 - NEARLY);
      return Math.abs(gap) <= Math.abs(was - is) + NEGLIGIBLE ? gap : 0;
    });
  }

  /** @param {CabinetView.Value} right @param {number} seconds since the last call */
  apply(right, seconds) {
    const left = Math.exp(-seconds / EASING_SECONDS);
    this.#gap = combine([this.#gap], (gap) => (Math.abs(gap) < NEGLIGIBLE ? 0 : gap * left));
    return combine([right, this.#gap], (is, gap) => is + gap);
  }
}

/**
 * The first value, with each number that all of them have in that place replaced.
 * @param {CabinetView.Value[]} values @param {(...numbers: number[]) => number} replace @returns {CabinetView.Value}
 */
function combine(values, replace) {
  const [first] = values;
  if (typeof first === "number") return values.every((each) => typeof each === "number") ? replace(...values) : first;
  if (typeof first !== "object" || first === null || ArrayBuffer.isView(first)) return first;
  const inside = (/** @type {string | number} */ key) =>
    combine(
      values.map((each) => each?.[key]),
      replace,
    );
  if (Array.isArray(first)) return first.map((_, index) => inside(index));
  return Object.fromEntries(Object.keys(first).map((key) => [key, inside(key)]));
}
