/** Each game type's leaderboards: of wins, of ratings, and of the statistics that it marks. */
import { h } from "preact";
import { useState } from "preact/hooks";
import { placeOf } from "../client/host.js";
import { page, useOwn } from "../history/pages.js";
import { action, notice, tag } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { figure } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { titleOf } from "./boards.js";

/** @import { Board } from "../client/api.js" */
/** @typedef {{rank: number | null, name: string, you: boolean, claimed?: boolean}} Line */

const { a, bdi, div, h1, nav, p, section, span, table, tbody, td, th, thead, tr } = tags;
const PERIODS = { day: "Today", week: "This week", all: "All time" };

/** @param {{lobby: import("../lobby/app.js").Lobby, id?: string, boardId?: string, period?: string}} props */
export function LeaderboardPage({ lobby, id, boardId, period = "all" }) {
  const games = lobby.arcade?.gameTypes ?? [];
  const shown = id ?? games[0]?.id;
  const { leaderboards: boards = [], endless = false } = games.find((game) => game.id === shown) ?? {};
  // Nobody wins an endless match.
  const board = boards.find((each) => encodeURIComponent(each.id) === boardId) ?? (endless ? boards[0] : undefined);
  const route = (/** @type {Board} */ each, /** @type {string} */ span) =>
    `${shown}/${encodeURIComponent(each.id)}/${span}`;
  const periods =
    board && Object.entries(PERIODS).map(([each, title]) => tab(title, route(board, each), each === period));
  let content = lobby.arcade && p({ class: "empty" }, "No game is installed.");
  if (board) content = h(Scores, { key: route(board, period), id: shown, board, period });
  else if (shown) content = h(Wins, { key: shown, id: shown });
  return page(
    section(
      { class: "panel" },
      h1({}, pixels("Leaderboard")),
      nav(
        { class: "row", "aria-label": "Games" },
        games.map((game) => tab(game.name, game.id, game.id === shown)),
      ),
      boards.length > 0 &&
        nav(
          { class: "row", "aria-label": "Leaderboards" },
          !endless && tab("Wins", shown, !board),
          boards.map((each) => tab(titleOf(each), route(each, period), each === board)),
        ),
      periods && nav({ class: "row", "aria-label": "Periods" }, periods),
      content,
    ),
  );
}

/** @param {string} title @param {string} route @param {boolean} current */
function tab(title, route, current) {
  const style = `button small ${current ? "primary" : ""}`;
  return a({ class: style, href: `#/leaderboard/${route}`, "aria-current": current }, title);
}

/** @param {{id: string}} props */
function Wins({ id }) {
  const { value, error } = useOwn(`${placeOf("game-types", id)}/leaderboard`);
  /** @type {(Line & {played: number, wins: number, beaten: number})[]} */
  const lines = value;
  if (!lines) return notice(error);
  if (lines.length === 0) return p({ class: "empty" }, "Nobody has finished a public match of this game yet.");
  const rows = lines.map((line) =>
    row(line, figure("Wins", line.wins), figure("Beaten", line.beaten), figure("Played", line.played)),
  );
  return [
    leaders(["Wins", "Beaten", "Played"], rows),
    p({ class: "dim" }, "Ranked by wins, then by players beaten, in public matches that finished."),
  ];
}

/** @param {{id: string, board: Board, period: string}} props */
function Scores({ id, board, period }) {
  const [cursor, setCursor] = useState("");
  const query = new URLSearchParams({ board: board.id, period, ...(cursor && { cursor }) });
  const { value, error } = useOwn(`${placeOf("game-types", id)}/scores?${query}`);
  if (!value) return notice(error);
  if (value.lines.length === 0) return p({ class: "empty" }, "Nobody is on this leaderboard yet.");
  const rows = (/** @type {(Line & {value: number})[]} */ lines) =>
    leaders(
      [board.name],
      lines.map((line) => row(line, td({ class: "number" }, line.value.toLocaleString()))),
    );
  return [
    notice(error),
    value.around.length > 0 &&
      div(
        { class: "stack around" },
        p({ class: "dim" }, "Around you"),
        rows(value.around),
        p({ class: "dim" }, "The best"),
      ),
    rows(value.lines),
    div(
      { class: "row" },
      cursor && action("Top", () => setCursor(""), "small"),
      value.next && action("Next", () => setCursor(value.next), "small"),
    ),
    period !== "all" && p({ class: "dim" }, "A day begins at midnight UTC, and a week on Monday."),
  ];
}

/** @param {Line} line @param {import("preact").ComponentChildren[]} figures */
function row({ rank, name, claimed, you }, ...figures) {
  const named = claimed ? a({ href: `#/profile/${encodeURIComponent(name)}` }, bdi({}, name)) : bdi({}, name);
  return tr(
    { class: you ? "mine" : "" },
    td({ class: "number" }, rank?.toLocaleString() ?? "…"),
    td({}, span({ class: "named" }, span({ style: { color: tint(name) } }, creature(name)), named, you && tag("you"))),
    figures,
  );
}

/** @param {string[]} columns @param {import("preact").ComponentChildren} rows */
function leaders(columns, rows) {
  const headings = tr(
    {},
    th({ class: "number" }, "#"),
    th({}, "Player"),
    columns.map((column) => th({ class: "number" }, column)),
  );
  const style = `table leaders ${columns.length > 1 ? "ranked" : ""}`;
  return div({ class: "scroller" }, table({ class: style }, thead({}, headings), tbody({}, rows)));
}
