/** The pages of a public match: playing in one, and watching one. */
import { h } from "preact";
import { useAction, useLoaded } from "../ui/hooks.js";
import { action, masthead, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { seatFor, useReclaim } from "./held-seats.js";
import { join, placeOf, resultAt, watch } from "./host.js";
import { JoinForm } from "./join-form.js";
import { Match } from "./match.js";

/** @import { Lobby } from "./app.js" */
/** @import { Entry } from "./host.js" */

const { a, h1, main, section } = tags;

/** @param {Lobby} lobby @param {string} id @param {Entry} entry */
export async function quickPlay(lobby, id, entry) {
  lobby.sit(await seatFor(`#/play/${id}`, placeOf("game-types", id), entry));
}

/** @param {{lobby: Lobby, id: string}} props */
export function PlayPage({ lobby, id }) {
  const { seat } = lobby;
  const route = `#/play/${id}`;
  const { run, error } = useAction();
  const reclaiming = useReclaim(lobby, route);
  const entry = seat?.entry;
  if (reclaiming.pending) return waitingPage(reclaiming.error);
  if (!seat || !entry) {
    const game = lobby.arcade?.gameTypes.find((each) => each.id === id);
    if (lobby.arcade && !game) return doorway("No such game", notice(`This host has no game called "${id}".`));
    return doorway(game?.name ?? "Play", h(JoinForm, { game, verb: "Play", onJoin: (e) => quickPlay(lobby, id, e) }));
  }
  const playAgain = () =>
    run(async () => lobby.sit({ route, admission: await join(placeOf("game-types", id), entry), entry }));
  const next =
    seat.reason === "replaced"
      ? action("Play here", () => run(() => quickPlay(lobby, id, entry)), "primary")
      : action("Play again", playAgain, "primary");
  return h(Match, { lobby, seat, place: placeOf("matches", seat.admission.matchId), error, playAgain, next });
}

/** @param {{lobby: Lobby, id: string}} props */
export function WatchPage({ lobby, id }) {
  const { seat } = lobby;
  const place = placeOf("matches", id);
  const needsPlace = !seat || seat.lapsed;
  const { error } = useLoaded(
    async (signal) => {
      if (!needsPlace) return;
      try {
        const admission = await watch(place);
        if (!signal.aborted) lobby.sit({ route: `#/watch/${id}`, admission });
      } catch (refusal) {
        await resultAt(place).catch(() => Promise.reject(refusal));
        if (!signal.aborted) location.replace(`#/result/${id}`);
      }
    },
    [needsPlace],
  );
  if (!seat || needsPlace) return error ? doorway("Cannot watch", notice(error)) : null;
  const next = a({ class: "button primary", href: `#/play/${seat.admission.gameType}` }, "Play this game");
  return h(Match, { lobby, seat, place, error, next });
}

/** Nothing while a page loads, unless that goes wrong. @param {string} error */
export function waitingPage(error) {
  return error ? doorway("No way in", notice(error)) : null;
}

/** A page with one small panel. @param {string} title @param {import("preact").ComponentChildren} content */
export function doorway(title, content) {
  return main(
    { class: "page doorway" },
    masthead(),
    section(
      { class: "panel" },
      h1({}, pixels(title)),
      content,
      a({ class: "button", href: "#/" }, "Back to the lobby"),
    ),
  );
}
