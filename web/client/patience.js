import { isBusy, isUnreachable } from "./problem.js";

const RETRY_MS = 1000;
/** As long as a match waits for a host that restarts. */
const GIVE_UP_MS = 10 * 60_000;

/** Throws afterwards if the signal has aborted. @param {number} ms @param {AbortSignal} [signal] */
export async function pause(ms, signal) {
  await new Promise((wake) => setTimeout(wake, ms));
  signal?.throwIfAborted();
}

/**
 * Repeats a call while the host is away or not ready.
 * @template T
 * @param {() => Promise<T>} call
 * @param {{signal?: AbortSignal, onTrouble?: (problem: Error) => void}} [options]
 */
export async function untilAnswered(call, { signal, onTrouble } = {}) {
  const deadline = performance.now() + GIVE_UP_MS;
  for (;;) {
    try {
      return await call();
    } catch (failure) {
      if (!(isBusy(failure) || isUnreachable(failure)) || performance.now() > deadline) throw failure;
      onTrouble?.(/** @type {Error} */ (failure));
      await pause(RETRY_MS, signal);
    }
  }
}
