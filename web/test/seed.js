import { randomInt } from "node:crypto";
import { test } from "node:test";

const IN_CI = 1;
const { TEST_SEED, CI } = process.env;
const seed = TEST_SEED ? Number(TEST_SEED) : CI === "true" ? IN_CI : randomInt(2 ** 31);
if (!Number.isSafeInteger(seed)) throw new Error(`TEST_SEED must be a whole number, not "${TEST_SEED}"`);

/** A test that must pass with any seed. It gets TEST_SEED if that is set, a fixed one in CI, and else a new one. */
export function seededTest(name, body) {
  test(name, async (context) => {
    context.diagnostic(`seed ${seed}`);
    try {
      await body(seed);
    } catch (cause) {
      throw new Error(`${cause.message}\nRepeat with: TEST_SEED=${seed} npm test`, { cause });
    }
  });
}
