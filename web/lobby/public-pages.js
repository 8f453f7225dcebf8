/** The pages of a public match: playing in one, and watching one. */
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { useAction } from "../ui/hooks.js";
import { action, masthead, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { join, placeOf, watch } from "./host.js";
import { JoinForm } from "./join-form.js";
import { Match } from "./match.js";

/** @import { Lobby } from "./app.js" */
/** @import { Entry } from "./host.js" */

const { a, h1, main, section } = tags;

/** @param {Lobby} lobby @param {string} id @param {Entry} entry */
export async function quickPlay(lobby, id, entry) {
  lobby.sit({ route: `#/play/${id}`, admission: await join(placeOf("game-types", id), entry), entry });
}

/** @param {{lobby: Lobby, id: string}} props */
export function PlayPage({ lobby, id }) {
  const { seat } = lobby;
  const { run, error } = useAction();
  const entry = seat?.entry;
  if (!seat || !entry) {
    const game = lobby.arcade?.gameTypes.find((each) => each.id === id);
    if (lobby.arcade && !game) return doorway("No such game", notice(`This host has no game called "${id}".`));
    return doorway(game?.name ?? "Play", h(JoinForm, { game, verb: "Play", onJoin: (e) => quickPlay(lobby, id, e) }));
  }
  const playAgain = () => run(() => quickPlay(lobby, id, entry));
  const place = placeOf("matches", seat.admission.matchId);
  return h(Match, { lobby, seat, place, error, playAgain, next: action("Play again", playAgain, "primary") });
}

/** @param {{lobby: Lobby, id: string}} props */
export function WatchPage({ lobby, id }) {
  const { seat } = lobby;
  const { run, error } = useAction();
  const place = placeOf("matches", id);
  const route = `#/watch/${id}`;
  useEffect(() => {
    if (seat) return;
    void run(async () => {
      const admission = await watch(place);
      if (location.hash === route) lobby.sit({ route, admission });
    });
  }, []);
  if (!seat) return error ? doorway("Cannot watch", notice(error)) : null;
  const next = a({ class: "button primary", href: `#/play/${seat.admission.gameType}` }, "Play this game");
  return h(Match, { lobby, seat, place, error, next });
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
