/** The pages of a public match: playing in one, coming back to one, and watching one. */
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { placeOf } from "../client/host.js";
import { useAction, useLoaded } from "../ui/hooks.js";
import { action, masthead, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { reclaim, seatFor, useReclaim } from "./held-seats.js";
import { host } from "./host.js";
import { JoinForm } from "./join-form.js";
import { Match } from "./match.js";

/** @import { Lobby } from "./app.js" */
/** @import { Entry } from "./host.js" */

const { a, h1, main, p, section } = tags;

/** @param {Lobby} lobby @param {string} id @param {Entry} entry */
export async function quickPlay(lobby, id, entry) {
  lobby.sit(await seatFor(`#/play/${id}`, placeOf("game-types", id), entry));
}

/** @param {{lobby: Lobby, id: string}} props */
export function PlayPage({ lobby, id }) {
  const { seat } = lobby;
  const reclaiming = useReclaim(lobby, `#/play/${id}`);
  const entry = seat?.entry;
  if (reclaiming.pending) return waitingPage(reclaiming);
  if (!seat || !entry) {
    const game = gameOf(lobby, id);
    if (lobby.arcade && !game) return doorway("No such game", notice(`This host has no game called "${id}".`));
    return doorway(game?.name ?? "Play", h(JoinForm, { game, verb: "Play", onJoin: (e) => quickPlay(lobby, id, e) }));
  }
  return h(PublicMatch, { lobby, seat, entry });
}

/** A match in which this guest already holds a seat. @param {{lobby: Lobby, id: string}} props */
export function OpenMatchPage({ lobby, id }) {
  const { seat } = lobby;
  const reclaiming = useReclaim(lobby, `#/match/${id}`, true);
  if (reclaiming.pending) return waitingPage(reclaiming);
  if (seat?.entry) return h(PublicMatch, { lobby, seat, entry: seat.entry });
  return doorway("No seat", [
    p({}, "You hold no seat in this match. It may be over."),
    a({ class: "button primary", href: "#/matches" }, "Your matches"),
  ]);
}

/** @param {{lobby: Lobby, seat: import("./seat.js").Seat, entry: Entry, again?: () => void}} props `again` in place of quick play */
export function PublicMatch({ lobby, seat, entry, again }) {
  const { gameType, matchId } = seat.admission;
  const { run, error } = useAction();
  const game = gameOf(lobby, gameType);
  /** @returns {Promise<import("./seat.js").Visit>} */
  const newSeat = async () => ({
    route: `#/play/${gameType}`,
    admission: await host.join(placeOf("game-types", gameType), entry),
    entry: { name: entry.name, options: entry.options },
  });
  /** The old seat goes first, since a player's saved data is in one match at a time. */
  async function playAnother() {
    seat.connection?.leave();
    lobby.sit(await newSeat());
  }
  useEffect(() => {
    if (!seat.landsAnew) return;
    void run(async () => {
      const admission = await host.joinAnew(gameType, entry);
      if (location.hash === seat.route) lobby.sit({ route: `#/play/${gameType}`, admission, entry });
    });
  }, [seat, seat.landsAnew]);
  const playAgain = again ?? (() => run(playAnother));
  const playHere = () => run(async () => lobby.sit((await reclaim(seat.route)) ?? (await newSeat())));
  const next = [
    seat.reason === "replaced" ? action("Play here", playHere, "primary") : action("Play again", playAgain, "primary"),
    entry.room && a({ class: "button", href: `#/room/${entry.room}` }, "Back to the room"),
  ];
  return h(Match, { lobby, seat, game, place: placeOf("matches", matchId), error, playAgain, next });
}

/** @param {{lobby: Lobby, id: string}} props */
export function WatchPage({ lobby, id }) {
  const { seat } = lobby;
  const place = placeOf("matches", id);
  const needsPlace = !seat || seat.lapsed;
  const { error, retrying } = useLoaded(
    async (signal) => {
      if (!needsPlace) return;
      try {
        const admission = await host.watch(place);
        if (!signal.aborted) lobby.sit({ route: `#/watch/${id}`, admission });
      } catch (refusal) {
        await host.resultAt(place).catch(() => Promise.reject(refusal));
        if (!signal.aborted) location.replace(`#/result/${id}`);
      }
    },
    [needsPlace],
  );
  if (!seat || needsPlace) return waitingPage({ error, retrying }, "Cannot watch");
  const next = a({ class: "button primary", href: `#/play/${seat.admission.gameType}` }, "Play this game");
  return h(Match, { lobby, seat, game: gameOf(lobby, seat.admission.gameType), place, error, next });
}

/** @param {Lobby} lobby @param {string} id */
export function gameOf({ arcade }, id) {
  return arcade?.gameTypes.find((game) => game.id === id);
}

/** Nothing while a page loads, unless that goes wrong. @param {{error: string, retrying: boolean}} loading */
export function waitingPage({ error, retrying }, title = "No way in") {
  if (retrying) return doorway("One moment", p({ role: "status" }, `${error} Trying again…`));
  return error ? doorway(title, notice(error)) : null;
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
