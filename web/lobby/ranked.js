/** Ranked play: the wait in the queue, and the match that it leads to. */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clock } from "../history/lines.js";
import { session } from "../sdk/saved.js";
import { counted, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { useReclaim } from "./held-seats.js";
import { host } from "./host.js";
import { JoinForm } from "./join-form.js";
import { doorway, gameOf, PublicMatch, waitingPage } from "./public-pages.js";

/** @import { Wait } from "../client/api.js" */
/** @import { Lobby } from "./app.js" */
/** @import { Entry } from "./host.js" */

const { div, p } = tags;

/** The tab remembers it, so that a reload goes on waiting. @param {string} id @param {Entry} entry */
export function playRanked(id, entry) {
  session.save("queued", { id, entry });
  location.hash = `#/ranked/${id}`;
}

/** @param {{lobby: Lobby, id: string}} props */
export function RankedPage({ lobby, id }) {
  const { seat } = lobby;
  const reclaiming = useReclaim(lobby, `#/ranked/${id}`);
  const queued = session.load("queued");
  /** @param {Entry} entry */
  function enter(entry) {
    playRanked(id, entry);
    lobby.stand();
  }
  const stoodUp = seat?.reason === "unmatched" && seat.entry;
  useEffect(() => {
    if (stoodUp) enter(stoodUp);
  }, [Boolean(stoodUp)]);

  if (reclaiming.pending) return waitingPage(reclaiming);
  const entry = seat?.entry;
  if (seat && entry) return h(PublicMatch, { lobby, seat, entry, again: () => enter(entry) });
  if (queued?.id === id) return h(Queue, { lobby, id, entry: queued.entry });
  const game = gameOf(lobby, id);
  if (lobby.arcade && !game?.rankedPlayers) return doorway("Not ranked", notice("This game has no ranked play here."));
  return doorway(game?.name ?? "Ranked", h(JoinForm, { game, verb: "Find a match", onJoin: async (e) => enter(e) }));
}

/** @param {{lobby: Lobby, id: string, entry: Entry}} props */
function Queue({ lobby, id, entry }) {
  const [{ wait, error }, setState] = useState({ wait: /** @type {Wait | undefined} */ (undefined), error: "" });
  useEffect(() => {
    const unwanted = new AbortController();
    const { signal } = unwanted;
    const onTrouble = (/** @type {Error} */ { message }) => setState({ wait: undefined, error: message });
    host
      .queue(id, entry, { signal, onWait: (wait) => setState({ wait, error: "" }), onTrouble })
      .then((admission) => signal.aborted || lobby.sit({ route: `#/ranked/${id}`, admission, entry }), onTrouble);
    return () => {
      unwanted.abort();
      session.save("queued", null);
    };
  }, []);
  return doorway("Finding a match", [notice(error), wait && progress(wait)]);
}

/** @param {Wait} wait */
function progress({ rating, range, waitedSeconds, usualSeconds, waiting }) {
  return div(
    { class: "stack queue" },
    div({ class: "waited", role: "timer", "aria-label": "Time waited" }, pixels(clock(waitedSeconds))),
    p(
      {},
      `Your rating is ${rating.toLocaleString()}. Looking for ${range === null ? "anybody" : `players within ${range} of it`}.`,
    ),
    p(
      { class: "dim" },
      waiting > 1 ? `${counted(waiting - 1, "other")} waiting.` : "Nobody else is waiting yet.",
      usualSeconds !== null && ` The usual wait is ${clock(usualSeconds)}.`,
    ),
    p({ class: "dim" }, "Leaving a match that has begun counts as losing it."),
  );
}
