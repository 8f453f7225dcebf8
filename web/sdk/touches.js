const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel"];
const QUIET_MS = 1000;

/**
 * Calls back when somebody presses or points in this window, at most once a second.
 * @param {() => void} listener @param {AbortSignal} [signal] ends it
 */
export function onTouch(listener, signal) {
  let toldAt = Number.NEGATIVE_INFINITY;
  /** @param {Event} event */
  function tell({ timeStamp }) {
    if (timeStamp - toldAt < QUIET_MS) return;
    toldAt = timeStamp;
    listener();
  }
  for (const type of SIGNS_OF_LIFE) addEventListener(type, tell, { capture: true, passive: true, signal });
}
