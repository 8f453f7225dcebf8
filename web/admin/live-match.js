/** One live match: what each system costs, who is seated, and the means to step in. */
import { useEffect } from "preact/hooks";
import { useAction } from "../ui/hooks.js";
import { action, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { moment } from "./format.js";
import { facts } from "./forms.js";
import { call, useRead } from "./host.js";
import { millis, percent, rate, stateOf } from "./rates.js";

/** @import { MatchLine } from "./rates.js" */

/**
 * @typedef {object} Seat
 * @property {number} userId
 * @property {string} name
 * @property {string | null} identity
 * @property {string} address
 * @property {boolean} spectator
 * @property {boolean} connected
 */

const { a, bdi, code, div, h1, h2, li, meter, p, section, span, table, tbody, td, th, thead, tr, ul } = tags;

/** @param {{match: MatchLine}} props */
export function LiveMatch({ match }) {
  const { matchId, room, startedAt } = match;
  const path = `matches/${matchId}`;
  const seats = useRead(`${path}/seats`);
  useEffect(seats.reload, [match]);
  const { run, error } = useAction();
  const stop = () => confirm("Stop this match for everyone in it?") && run(() => call("POST", `${path}/stop`));
  /** @param {Seat} seat */
  const kick = ({ name, userId }) => confirm(`Kick ${name}?`) && run(() => call("DELETE", `${path}/seats/${userId}`));
  const watch = room ? `../#/room/${room}` : `../#/watch/${matchId}`;
  return [
    section(
      { class: "panel" },
      div(
        { class: "row spread" },
        div({ class: "row" }, h1({}, pixels(match.gameType)), stateOf(match)),
        div(
          { class: "row" },
          a({ class: "button small", href: watch, target: "_blank" }, "Watch"),
          startedAt && a({ class: "button small", href: `#/history/${matchId}` }, "Replay so far"),
          action("Stop match", stop, "small danger"),
        ),
      ),
      notice(error),
      facts({
        Started: startedAt && moment(startedAt),
        Version: match.version,
        Room: room,
        Tick: `${millis(match.tickMillis)}, slowest ${millis(match.slowestTickMillis)}`,
        Out: rate(match.bytesOutPerSecond),
        Loss: percent(match.lossPercent),
      }),
      systemTable(match.systems),
    ),
    section(
      { class: "panel" },
      h2({}, pixels("Seats")),
      seats.value?.length === 0 && p({ class: "empty" }, "Only bots are left."),
      ul({ class: "lines" }, ...(seats.value ?? []).map((/** @type {Seat} */ seat) => seatLine(seat, kick))),
    ),
  ];
}

/** @param {MatchLine["systems"]} systems */
function systemTable(systems) {
  const slowest = Math.max(1, ...systems.map((each) => each.microsPerTick));
  const largest = Math.max(1, ...systems.map((each) => each.bytesPerSecond));
  /** @param {string} text @param {number} share */
  const cell = (text, share) => td({ class: "number" }, text, meter({ class: "wide-only", value: share }));
  const rows = systems.map(({ system, microsPerTick, bytesPerSecond }) =>
    tr(
      {},
      td({}, system),
      cell(`${microsPerTick.toFixed(1)} µs`, microsPerTick / slowest),
      cell(rate(bytesPerSecond), bytesPerSecond / largest),
    ),
  );
  const headings = tr({}, th({}, "System"), th({ class: "number" }, "Time per tick"), th({ class: "number" }, "Sent"));
  return table({ class: "table systems" }, thead({}, headings), tbody({}, rows));
}

/** @param {Seat} seat @param {(seat: Seat) => unknown} kick */
function seatLine(seat, kick) {
  const { name, identity, address, spectator, connected } = seat;
  const ban = new URLSearchParams({ name, identity: identity ?? "", address });
  return li(
    {},
    span({ class: "row" }, bdi({}, name), !connected && tag("not connected", "warm")),
    code({ class: "dim" }, address),
    div(
      { class: "row" },
      !spectator && action("Kick", () => kick(seat), "small"),
      a({ class: "button small", href: `#/players?${ban}` }, "Ban"),
    ),
  );
}
