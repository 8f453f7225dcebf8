/** The cards shown over a match: while it fills, when it has ended, and when the seat is lost. */
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { explain } from "../client/reasons.js";
import { lengthOf, placeAmong } from "../history/lines.js";
import { ratingChange, useRatings } from "../players/rating.js";
import { useFocus, useLoaded } from "../ui/hooks.js";
import { action, counted, notice } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { ordinal, podium, Standings } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { verdictOf } from "../ui/verdict.js";
import { host } from "./host.js";
import { Offers } from "./offers.js";
import { tellParent } from "./site.js";

/** @import { ComponentChildren } from "preact" */
/** @import { GameType, Result, Standing } from "../client/api.js" */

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
    howToPlay(game?.howToPlay ?? []),
    div({ class: "places", "aria-hidden": true }, places),
    p({ class: "dim" }, `${counted(names.length, "player")} here.`, game?.bots && " Bots fill in for the rest."),
  );
}

/** In place of that card, for a game that runs while it waits. @param {import("../sdk/connection.js").Connection} connection @param {GameType | undefined} game */
export function fillingNote({ replica }, game) {
  const { startsIn } = replica.get("match");
  const enough = game?.bots || replica.players.length >= (game?.minPlayers ?? 0);
  return span({ class: "filling-note", role: "status" }, startsIn && enough ? `Starts in ${startsIn}` : "Waiting…");
}

/**
 * @param {object} props
 * @param {import("./seat.js").Seat} [props.seat]
 * @param {string} [props.outcome]
 * @param {string} props.place
 * @param {ComponentChildren} props.next
 * @param {string} props.error
 * @param {(mine: Standing) => void} [props.onMine] told of the reader's own line
 */
export function ResultCard({ seat, outcome, place, next, error, onMine }) {
  const { value: result, error: unloaded, reload } = useLoaded(() => resultIfAny(place, outcome, seat), []);
  useRatings(result, reload);
  const standings = result?.standings ?? [];
  // One browser can have had several seats, and only a connection knows which this one was.
  const own = seat ? seat.entry && (seat.connection?.replica.me?.id ?? result?.you) : result?.you;
  const mine = standings.find(({ player }) => player === own);
  useEffect(() => {
    if (mine) onMine?.(mine);
  }, [mine?.player]);
  useEffect(() => {
    if (result && seat) tellParent("cabinet.result", { result: { ...result, you: mine?.player ?? null } });
  }, [result?.matchId]);
  const ending = result?.outcome ?? outcome ?? "finished";
  const { heading, text } = result && ending === "finished" ? headline(result, mine) : explain({ reason: ending });
  // Those who only watched a private room have no way to its record.
  const mayOpen = result && !result.endless && (result.you !== null || !result.inPrivateRoom);
  const replay = mayOpen && a({ class: "button", href: `#/result/${result.matchId}`, target: "_blank" }, "Replay");
  // The heading takes the keyboard, not the button: a player is often still hammering a key.
  return section(
    { class: "panel card result" },
    div({ class: "verdict" }, h1({ ref: useFocus(), tabIndex: -1 }, pixels(heading)), p({ class: "dim" }, text)),
    ratingChange(result, mine?.player),
    result && ending === "finished" && podium(result),
    h(Offers, { sudden: seat !== undefined }, next, replay),
    notice(error),
    unloaded && [notice(`The standings did not load. ${unloaded}`), action("Load the standings", reload)],
    standings.length > 0 && h(Standings, { standings, mine }),
  );
}

/** A match that was cut short before it began has no result. @param {string} place @param {string} [outcome] @param {import("./seat.js").Seat} [seat] */
function resultIfAny(place, outcome = "finished", seat = undefined) {
  if (seat?.admission.stayId && outcome === "finished") return host.resultOfStay(seat.admission.stayId);
  return host.resultAt(place).catch((problem) => {
    if (problem.status !== 404 || outcome === "finished") throw problem;
    return undefined;
  });
}

/** @param {{seat: import("./seat.js").Seat, next: ComponentChildren, error: string}} props */
export function LostCard({ seat: { reason = "", connection }, next, error }) {
  const { heading, text } = explain({ ...connection?.parting, reason });
  useEffect(() => tellParent("cabinet.seatLost", { reason, message: text }), [reason]);
  return section(
    { class: "panel card lost", role: "alert" },
    div({ class: "verdict" }, h1({ ref: useFocus(), tabIndex: -1 }, pixels(heading)), p({}, text)),
    h(Offers, { sudden: true }, reason !== "banned" && next),
    notice(error),
  );
}

/** @param {Result} result @param {Standing | undefined} mine */
function headline(result, mine) {
  const { draw, teams, standings } = result;
  if (result.stay)
    return {
      heading: "Well played",
      text: `You played for ${lengthOf(result)}, and were ${placeAmong(standings[0].place, result.stay)}.`,
    };
  const verdict = verdictOf(result);
  if (!mine) return { heading: verdict ?? "Game over", text: "The match is over." };
  const side = teams.find(({ name }) => name === mine.team);
  if (verdict && side) {
    const fate = side.place > 1 ? "lost" : draw ? "drew" : "won";
    return { heading: verdict, text: `Your team, ${side.name}, ${fate}.` };
  }
  if (verdict) return { heading: verdict, text: "Nobody came out ahead." };
  const text = `You finished ${ordinal(mine.place)} of ${standings.length}.`;
  if (mine.place > 1) return { heading: `${ordinal(mine.place)} place`, text };
  return { heading: standings.filter(({ place }) => place === 1).length > 1 ? "Joint winner!" : "You win!", text };
}
