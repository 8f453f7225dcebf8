/** What a match did to the reader's rating. */
import { useEffect } from "preact/hooks";
import { tags } from "../ui/tags.js";

/** @import { Result } from "../client/api.js" */

const { p, span, strong } = tags;
const ASK_AGAIN_MS = 700;

/** Ratings are worked out a moment after the result is known. @param {Result | undefined} result @param {() => void} reload */
export function useRatings(result, reload) {
  useEffect(() => {
    if (result?.ratings !== null) return;
    const timer = setTimeout(reload, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [result]);
}

/** @param {Result | undefined} result @param {number | null | undefined} player */
export function ratingChange(result, player) {
  const move = player && result?.ratings?.[player];
  if (!move) return null;
  const change = move.after - move.before;
  const signed = change.toLocaleString(undefined, { signDisplay: "always" });
  return p(
    { class: "rating-change", role: "status" },
    "Rating ",
    strong({}, move.after.toLocaleString()),
    " ",
    span({ class: change < 0 ? "down" : "up" }, signed),
  );
}
