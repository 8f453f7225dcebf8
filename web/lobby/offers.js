import { useEffect, useState } from "preact/hooks";
import { tags } from "../ui/tags.js";

const { a, div } = tags;

/** The card takes 1.2 s to appear. */
const SHORTEST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 4000;
const QUIET_MS = 600;

/**
 * What to do after a match. A card that comes suddenly lands under the clicks and keys with which its reader was
 * playing, so its buttons stay dead until it has been seen and those have stopped.
 * @param {{sudden: boolean, children?: import("preact").ComponentChildren}} props
 */
export function Offers({ sudden, children }) {
  const [live, setLive] = useState(!sudden);
  useEffect(() => {
    if (live) return;
    const shownAt = performance.now();
    let timer = setTimeout(setLive, SHORTEST_WAIT_MS, true);
    function putOff() {
      const age = performance.now() - shownAt;
      clearTimeout(timer);
      timer = setTimeout(setLive, Math.min(Math.max(SHORTEST_WAIT_MS - age, QUIET_MS), LONGEST_WAIT_MS - age), true);
    }
    const stop = new AbortController();
    for (const press of ["pointerdown", "keydown"]) addEventListener(press, putOff, { signal: stop.signal });
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [live]);
  return div({ class: "row offers", inert: !live }, children, a({ class: "button", href: "#/" }, "Lobby"));
}
