/** The cards shown over a match: while it fills, when it has ended, and when the seat is lost. */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAction, useFocus } from "../ui/hooks.js";
import { action, counted, notice } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { request } from "../ui/request.js";
import { ordinal, podium, Standings } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { explain } from "./reasons.js";

/** @import { ComponentChildren } from "preact" */
/** @import { GameType, Result, Standing } from "../ui/api.js" */

const { a, div, h1, h2, li, ol, p, section, span } = tags;

/** @param {string[]} lines */
export function howToPlay(lines) {
  if (lines.length === 0) return null;
  return [h2({}, pixels("How to play")), ol({ class: "rules" }, ...lines.map((line) => li({}, line)))];
}

/** @param {{connection: import("../sdk/connection.js").Connection, game: GameType | undefined}} props */
export function FillingCard({ connection: { schema, replica }, game }) {
  const { startsIn } = replica.get("match");
  const names = replica.players.map((player) => player.get("player").name);
  const places = Array.from({ length: game?.maxPlayers ?? names.length }, (_, i) =>
    i < names.length ? span({ style: { color: tint(names[i]) }, title: names[i] }, creature(names[i])) : span({}),
  );
  const counting = startsIn !== null;
  return section(
    { class: "panel card filling" },
    div(
      { class: "headline" },
      div({}, h1({}, pixels(schema.name)), p({ class: "dim" }, counting ? "Get ready" : "Waiting for more players")),
      counting &&
        div({ class: "countdown", role: "timer", "aria-label": "Seconds to the start" }, pixels(`${startsIn}`)),
    ),
    howToPlay(schema.howToPlay),
    div({ class: "places", "aria-hidden": true }, places),
    p({ class: "dim" }, `${counted(names.length, "player")} here.`, game?.bots && " Bots fill in for the rest."),
  );
}

/**
 * @param {object} props
 * @param {import("./seat.js").Seat} [props.seat]
 * @param {string} [props.outcome]
 * @param {string} props.place
 * @param {ComponentChildren} props.next
 * @param {string} props.error
 */
export function ResultCard({ seat, outcome, place, next, error }) {
  const [result, setResult] = useState(/** @type {Result | undefined} */ (undefined));
  const loading = useAction();
  const load = () => loading.run(async () => setResult(await resultAt(place, outcome)));
  useEffect(() => void load(), []);

  const standings = result?.standings ?? [];
  // After a reload there is no replica to say which player this was, and a name is unique in its match.
  const mine = seat?.entry && standings.findLast(({ name, bot }) => !bot && name === seat.admission.name);
  const ending = result?.outcome ?? outcome ?? "finished";
  const { heading, text } = ending === "finished" && mine ? verdict(mine, standings) : explain(ending);
  // Those who only watched a private room have no way to its record.
  const mayOpen = result && (mine || !place.startsWith("api/rooms/"));
  const replay = mayOpen && a({ class: "button", href: `#/result/${result.matchId}`, target: "_blank" }, "Replay");
  // The heading takes the keyboard, not the button: a player is often still hammering a key.
  return section(
    { class: "panel card result" },
    div({ class: "verdict" }, h1({ ref: useFocus(), tabIndex: -1 }, pixels(heading)), p({ class: "dim" }, text)),
    ending === "finished" && podium(standings),
    offers([next, replay]),
    notice(error),
    loading.error && [notice(`The standings did not load. ${loading.error}`), action("Load the standings", load)],
    standings.length > 0 && h(Standings, { standings, mine }),
  );
}

/** A match that was cut short before it began has no result. @param {string} place @param {string} [outcome] */
function resultAt(place, outcome = "finished") {
  return request("GET", `${place}/result`).catch((problem) => {
    if (problem.status !== 404 || outcome === "finished") throw problem;
  });
}

/** @param {{reason: string, next: ComponentChildren, error: string}} props */
export function LostCard({ reason, next, error }) {
  const { heading, text } = explain(reason);
  return section(
    { class: "panel card lost", role: "alert" },
    div({ class: "verdict" }, h1({ ref: useFocus(), tabIndex: -1 }, pixels(heading)), p({}, text)),
    offers(next),
    notice(error),
  );
}

/** @param {ComponentChildren} next */
function offers(next) {
  return div({ class: "row offers" }, next, a({ class: "button", href: "#/" }, "Lobby"));
}

/** @param {Standing} mine @param {Standing[]} standings */
function verdict({ place, team }, standings) {
  const text = `You finished ${ordinal(place)} of ${standings.length}.`;
  if (place > 1) return { heading: `${ordinal(place)} place`, text };
  const winners = standings.filter((standing) => standing.place === 1);
  if (winners.length === 1) return { heading: "You win!", text };
  return { heading: team && winners.every((winner) => winner.team === team) ? "Your team wins!" : "A draw", text };
}
