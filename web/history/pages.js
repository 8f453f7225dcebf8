/** A player's own matches, a result to share, and the leaderboards. */
import { h } from "preact";
import { asGuest } from "../lobby/guest.js";
import { placeOf } from "../lobby/host.js";
import { explain } from "../lobby/reasons.js";
import { useLoaded } from "../ui/hooks.js";
import { masthead, notice, tag } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { request } from "../ui/request.js";
import { figure, podium, Standings } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { verdictOf } from "../ui/verdict.js";
import { lengthOf, marks, matchList, started } from "./lines.js";
import { openMatchList, useOpenMatches } from "./open-matches.js";
import { Replay } from "./replay.js";

/** @import { Lobby } from "../lobby/app.js" */

const { a, bdi, div, h1, h2, input, label, main, nav, p, section, span, table, tbody, td, th, thead, tr } = tags;

/** The way to these pages. */
export function recordLinks() {
  return nav(
    { class: "row record-links", "aria-label": "Records" },
    a({ href: "#/matches" }, "Your matches"),
    a({ href: "#/leaderboard" }, "Leaderboards"),
  );
}

/** @param {{cursor: string | undefined}} props */
export function OwnMatchesPage({ cursor }) {
  const { value: open, error: unlisted } = useOpenMatches();
  const path = `api/me/matches?${new URLSearchParams({ cursor: cursor ?? "" })}`;
  // A match that ends moves from one list to the other.
  const { value, error } = useLoaded(() => request("GET", path, undefined, asGuest()), [path, open?.length]);
  const playing = (!cursor && open) || [];
  const ended = value?.items.length > 0;
  return page(
    section(
      { class: "panel" },
      h1({}, pixels("Your matches")),
      notice(error || unlisted),
      playing.length > 0 && [h2({}, pixels("Open")), openMatchList(playing), ended && h2({}, pixels("Ended"))],
      value &&
        !ended &&
        open?.length === 0 &&
        p({ class: "empty" }, "The matches you play in this browser will be listed here."),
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
  const { value: result, error } = useOwn(`${placeOf("matches", id)}/result`);
  if (!result) return page(error && section({ class: "panel" }, h1({}, pixels("No result")), notice(error)));
  const { gameName, outcome, inPrivateRoom, startedAt, you, link } = result;
  const verdict = verdictOf(result);
  /** @type {import("../ui/api.js").Standing[]} */
  const standings = result.standings;
  const selectAll = (/** @type {{currentTarget: HTMLInputElement}} */ event) => event.currentTarget.select();
  return page(
    section(
      { class: "panel record" },
      h1({}, pixels(gameName)),
      p({ class: "row dim" }, started(startedAt), span({}, lengthOf(result)), marks(outcome, inPrivateRoom)),
      verdict && h2({ class: "verdict" }, pixels(verdict)),
      outcome === "finished" ? podium(result) : p({}, explain(outcome).text),
      standings.length > 0 && h(Standings, { standings, mine: standings.find(({ player }) => player === you) }),
      inPrivateRoom
        ? p({ class: "dim" }, "Only those who played in this private room can open this page.")
        : label({ class: "row dim" }, "Share", input({ readOnly: true, value: link, onFocus: selectAll })),
    ),
    h(Replay, { path: `${placeOf("matches", id)}/replay`, headers: asGuest(), follow: you ?? standings[0]?.player }),
  );
}

/** @param {{lobby: Lobby, id: string | undefined}} props */
export function LeaderboardPage({ lobby, id }) {
  const games = lobby.arcade?.gameTypes ?? [];
  const shown = id ?? games[0]?.id;
  const tabs = games.map((game) => {
    const current = game.id === shown;
    const style = `button small ${current ? "primary" : ""}`;
    return a({ class: style, href: `#/leaderboard/${game.id}`, "aria-current": current }, game.name);
  });
  return page(
    section(
      { class: "panel" },
      h1({}, pixels("Leaderboard")),
      nav({ class: "row", "aria-label": "Games" }, tabs),
      shown ? h(Board, { key: shown, id: shown }) : lobby.arcade && p({ class: "empty" }, "No game is installed."),
      p({ class: "dim" }, "Ranked by wins, then by players beaten, in public matches that finished."),
    ),
  );
}

/** @param {{id: string}} props */
function Board({ id }) {
  const { value, error } = useOwn(`${placeOf("game-types", id)}/leaderboard`);
  /** @type {{rank: number | null, name: string, played: number, wins: number, beaten: number, you: boolean}[]} */
  const lines = value;
  if (!lines) return notice(error);
  if (lines.length === 0) return p({ class: "empty" }, "Nobody has finished a public match of this game yet.");
  const figures = ["Wins", "Beaten", "Played"].map((heading) => th({ class: "number" }, heading));
  const rows = lines.map(({ rank, name, played, wins, beaten, you }) =>
    tr(
      { class: you ? "mine" : "" },
      td({ class: "number" }, rank ?? "…"),
      td(
        {},
        span(
          { class: "named" },
          span({ style: { color: tint(name) } }, creature(name)),
          bdi({}, name),
          you && tag("you"),
        ),
      ),
      figure("Wins", wins),
      figure("Beaten", beaten),
      figure("Played", played),
    ),
  );
  const headings = tr({}, th({ class: "number" }, "#"), th({}, "Player"), figures);
  return div({ class: "scroller" }, table({ class: "table ranked leaders" }, thead({}, headings), tbody({}, rows)));
}

/** @param {import("preact").ComponentChildren[]} children */
function page(...children) {
  return main({ class: "page" }, masthead(recordLinks()), ...children);
}

/** A route's JSON, as this browser's guest gets it. @param {string} path */
function useOwn(path) {
  return useLoaded(() => request("GET", path, undefined, asGuest()), [path]);
}
