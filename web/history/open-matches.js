/** The matches in which this browser's guest still holds a seat. */
import { routeOf } from "../lobby/held-seats.js";
import { host } from "../lobby/host.js";
import { day } from "../ui/dates.js";
import { useLoaded, useRefresh } from "../ui/hooks.js";
import { tag } from "../ui/parts.js";
import { tags } from "../ui/tags.js";
import { named, started } from "./lines.js";

/** @import { OpenMatch } from "../client/api.js" */

const { a, li, ol, span, strong } = tags;
const REFRESH_MS = 5000;

/** Read again every few seconds while the tab shows, since turns pass and matches end. */
export function useOpenMatches() {
  const loaded = useLoaded(() => host.openMatches(), []);
  useRefresh(loaded.reload, REFRESH_MS, !loaded.retrying);
  return loaded;
}

/** @param {OpenMatch[]} matches */
export function openMatchList(matches) {
  return ol({ class: "match-list open-matches" }, matches.map(line));
}

/** @param {OpenMatch} match */
function line(match) {
  const { matchId, gameName, players, startedAt, asleep, sleepsUntil, yourTurn } = match;
  return li(
    { key: matchId, class: yourTurn ? "your-turn" : "" },
    a(
      { href: routeOf(match) },
      span(
        { class: "game" },
        strong({}, gameName),
        yourTurn && tag("your turn", "warm"),
        asleep ? tag("asleep") : tag("live", "good"),
      ),
      span({ class: "winners" }, span({}, named(players))),
      span({ class: "dim" }, started(startedAt)),
      span({ class: "dim" }, sleepsUntil && `Kept until ${day(sleepsUntil)}`),
    ),
  );
}
