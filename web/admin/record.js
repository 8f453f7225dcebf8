/** What happened in one match. */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sentence } from "../client/problem.js";
import { lengthOf, marks, NO_REPLAY } from "../history/lines.js";
import { Replay } from "../history/replay.js";
import { notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { Standings } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { verdictOf } from "../ui/verdict.js";
import { moment } from "./format.js";
import { facts } from "./forms.js";
import { useRead } from "./host.js";
import { Journal } from "./journal.js";

const { a, bdi, code, details, div, h1, h2, li, p, pre, section, summary, ul } = tags;
const RECORDING_MS = 500;

/** @param {{id: string}} props */
export function RecordPage({ id }) {
  const path = `history/${encodeURIComponent(id)}`;
  const { value: match, error, reload } = useRead(path);
  const [stopped, setStopped] = useState(false);
  // The record of a stopped match is written a moment later.
  const awaited = stopped && !match.outcome;
  useEffect(() => {
    if (!awaited) return;
    const timer = setInterval(reload, RECORDING_MS);
    return () => clearInterval(timer);
  }, [awaited]);
  if (!match) return notice(error);
  const { gameName, outcome, room, endedAt, fault, standings, journal } = match;
  const asleep = journal === "asleep" && !outcome;
  // The journal of a match that has just ended is about to go.
  const journalStays = journal === "crashed" || (journal && !endedAt);
  // Someone who left and came back was several players.
  const people = [...new Map(Object.values(match.people).map((each) => [JSON.stringify(each), each])).values()];
  const options = Object.entries(match.options).map(([name, value]) => `${name}: ${value}`);
  return [
    section(
      { class: "panel record" },
      div(
        { class: "row" },
        h1({}, pixels(gameName)),
        marks(asleep ? "asleep" : outcome, room !== null, match.presumed),
      ),
      facts({
        Started: moment(match.startedAt),
        Length: lengthOf(match),
        Outcome: outcome ?? (asleep ? "asleep" : a({ href: `#/console/${id}` }, "running")),
        Result: verdictOf(match),
        Version: `${match.gameType} ${match.version}`,
        Options: options.join(", "),
        Room: room,
        "A stay in": match.stay && a({ href: `#/history/${match.stay.matchId}` }, "this endless match"),
        Seed: code({}, match.seed),
        Match: code({}, match.matchId),
      }),
      match.presumed && notice("Its node has gone silent. Players are shown no result unless that node comes back."),
      outcome && !endedAt && !match.presumed && !fault && notice("The host died during this match."),
      fault && [
        notice(outcome === "interrupted" ? sentence(fault.summary) : fault.summary),
        fault.stackTrace && details({}, summary({}, "Stack trace"), pre({ class: "scroller" }, fault.stackTrace)),
      ],
      standings.length > 0
        ? h(Standings, { standings })
        : outcome && p({ class: "empty" }, match.endless ? NO_REPLAY : "Nobody was ranked."),
    ),
    journalStays && h(Journal, { matchId: match.matchId, state: journal, onStopped: () => setStopped(true) }),
    !match.endless && h(Replay, { path: `api/admin/${path}/replay`, follow: standings[0]?.player }),
    people.length > 0 &&
      section({ class: "panel" }, h2({}, pixels("People")), ul({ class: "lines" }, people.map(person))),
  ];
}

/** @param {{name: string, identity: string | null}} person */
function person({ name, identity }) {
  return li(
    {},
    bdi({}, name),
    code({ class: "dim" }, identity ?? "no identity"),
    div(
      { class: "row" },
      a({ href: `#/history?${new URLSearchParams({ player: identity ?? name })}` }, "Matches"),
      a({ href: `#/players?${new URLSearchParams({ name, identity: identity ?? "" })}` }, "Ban or erase"),
    ),
  );
}
