/** A player's own matches, and a result to share. */
import { h } from "preact";
import { placeOf } from "../client/host.js";
import { explain } from "../client/reasons.js";
import { asPlayer } from "../lobby/guest.js";
import { host } from "../lobby/host.js";
import { ratingChange, useRatings } from "../players/rating.js";
import { useLoaded } from "../ui/hooks.js";
import { masthead, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { podium, Standings } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { verdictOf } from "../ui/verdict.js";
import { lengthOf, marks, matchList, NO_REPLAY, placeAmong, started } from "./lines.js";
import { openMatchList, useOpenMatches } from "./open-matches.js";
import { Replay } from "./replay.js";

const { a, div, h1, h2, input, label, main, nav, p, section, span } = tags;

/** The way to these pages. */
export function recordLinks() {
  return nav(
    { class: "row record-links", "aria-label": "Records" },
    a({ href: "#/matches" }, "Your matches"),
    a({ href: "#/leaderboard" }, "Leaderboards"),
    a({ href: "#/profile" }, "Profile"),
  );
}

/** @param {{cursor: string | undefined}} props */
export function OwnMatchesPage({ cursor }) {
  const { value: open, error: unlisted } = useOpenMatches();
  const path = `api/me/matches?${new URLSearchParams({ cursor: cursor ?? "" })}`;
  // A match that ends moves from one list to the other.
  const { value, error } = useLoaded(() => host.call("GET", path), [path, open?.length]);
  const playing = (!cursor && open) || [];
  const ended = value?.items.length > 0;
  return page(
    section(
      { class: "panel" },
      h1({}, pixels("Your matches")),
      notice(error || unlisted),
      playing.length > 0 && [h2({}, pixels("Open")), openMatchList(playing), ended && h2({}, pixels("Ended"))],
      value && !ended && open?.length === 0 && p({ class: "empty" }, "The matches you play will be listed here."),
      ended && matchList(value.items, "#/result/", false),
      div(
        { class: "row" },
        cursor && a({ class: "button small", href: "#/matches" }, "Newest"),
        value?.next && a({ class: "button small", href: `#/matches/${value.next}` }, "Older"),
        a({ class: "button small", href: "#/" }, "Lobby"),
      ),
    ),
  );
}

/** @param {{id: string}} props */
export function ResultPage({ id }) {
  const { value: result, error, reload } = useOwn(`${placeOf("matches", id)}/result`);
  useRatings(result, reload);
  if (!result) return page(error && section({ class: "panel" }, h1({}, pixels("No result")), notice(error)));
  const { gameName, outcome, inPrivateRoom, startedAt, you, link } = result;
  const verdict = verdictOf(result);
  /** @type {import("../client/api.js").Standing[]} */
  const standings = result.standings;
  const selectAll = (/** @type {{currentTarget: HTMLInputElement}} */ event) => event.currentTarget.select();
  return page(
    section(
      { class: "panel record" },
      h1({}, pixels(gameName)),
      p({ class: "row dim" }, started(startedAt), span({}, lengthOf(result)), marks(outcome, inPrivateRoom)),
      result.stay &&
        standings[0].place &&
        h2({ class: "verdict" }, pixels(placeAmong(standings[0].place, result.stay))),
      verdict && h2({ class: "verdict" }, pixels(verdict)),
      ratingChange(result, you),
      outcome === "finished" ? podium(result) : p({}, explain({ reason: outcome }).text),
      standings.length > 0 && h(Standings, { standings, mine: standings.find(({ player }) => player === you) }),
      inPrivateRoom
        ? p({ class: "dim" }, "Only those who played in this private room can open this page.")
        : label({ class: "row dim" }, "Share", input({ readOnly: true, value: link, onFocus: selectAll })),
    ),
    result.endless
      ? p({ class: "panel" }, NO_REPLAY)
      : h(Replay, {
          path: `${placeOf("matches", id)}/replay`,
          headers: asPlayer(),
          follow: you ?? standings[0]?.player,
        }),
  );
}

/** @param {import("preact").ComponentChildren[]} children */
export function page(...children) {
  return main({ class: "page" }, masthead(recordLinks()), ...children);
}

/** A route's JSON, as this browser's player gets it. @param {string} path */
export function useOwn(path) {
  return useLoaded(() => host.call("GET", path), [path]);
}
