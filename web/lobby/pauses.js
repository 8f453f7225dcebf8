/** What is shown over a match that has begun, while it is not being played. */
import { useFocus } from "../ui/hooks.js";
import { action } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";

/** @import { Seat } from "./seat.js" */

const { div, h1, p, section } = tags;

/**
 * It leaves the game in sight and the keyboard with it, so that players can get ready.
 * @param {import("../sdk/connection.js").Connection} connection
 */
export function standstill({ state, replica }) {
  if (state !== "connected" || !replica.standsStill) return null;
  const { startsIn } = replica.get("match");
  return div(
    { class: "standstill" },
    startsIn > 0
      ? div({ class: "countdown", role: "timer", "aria-label": "Seconds until play goes on" }, pixels(`${startsIn}`))
      : p({ class: "panel", role: "status" }, "Waiting for the others to come back…"),
  );
}

/** @param {{seat: Seat}} props */
export function RestingCard({ seat }) {
  return section(
    { class: "panel card pause" },
    div(
      { class: "verdict" },
      h1({}, pixels("Still there?")),
      p({}, "This tab has stopped following the match. Your seat is kept."),
    ),
    div(
      { class: "row offers" },
      action("Back to the game", () => seat.comeBack(), "primary", { ref: useFocus() }),
    ),
  );
}

/**
 * A card, because the browser's own question would stop the page, and the host would drop it before its goodbye.
 * @param {{seat: Seat, giveUp: () => void, stay: () => void}} props
 */
export function GiveUpCard({ seat, giveUp, stay }) {
  return section(
    { class: "panel card pause", role: "alertdialog", "aria-label": "Give up?" },
    div(
      { class: "verdict" },
      h1({}, pixels("Give up?")),
      p(
        {},
        "You leave this match for good.",
        seat.ranked && " It counts as a loss, and costs rating.",
        seat.kept && " To keep your seat and play on later, go to the lobby instead.",
      ),
    ),
    div(
      { class: "row offers" },
      action("Keep playing", stay, "primary", { ref: useFocus() }),
      action("Give up my seat", giveUp, "danger", { disabled: seat.connection?.state !== "connected" }),
    ),
  );
}
