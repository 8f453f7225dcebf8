import { useEffect, useRef } from "preact/hooks";
import { onTouch } from "../sdk/touches.js";

const UNTOUCHED_MS = 3 * 60_000;

/**
 * Lets go of a kept seat's connection when nobody has touched the tab for a while. A match sleeps only while no player
 * is connected, so a forgotten tab would use up all its time.
 * @param {import("./seat.js").Seat} seat
 * @returns {() => void} to be called for a touch that this window cannot see
 */
export function useRest(seat) {
  const putOff = useRef(() => {});
  const counting = seat.kept && !seat.resting;
  useEffect(() => {
    if (!counting) return;
    let timer = 0;
    putOff.current = () => {
      clearTimeout(timer);
      timer = setTimeout(() => seat.connection?.rest(), UNTOUCHED_MS);
    };
    putOff.current();
    const stop = new AbortController();
    onTouch(putOff.current, stop.signal);
    return () => {
      putOff.current = () => {};
      stop.abort();
      clearTimeout(timer);
    };
  }, [seat, counting]);
  return () => putOff.current();
}
