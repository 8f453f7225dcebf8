import { useState } from "preact/hooks";
import { tags } from "../ui/tags.js";

/** @import { Inspection, LogLine } from "./api.js" */

const { aside, dd, details, div, dl, dt, h2, input, p, span, summary, table, tbody, td, th, thead, tr } = tags;

/** @param {{inspections: Inspection[], log: LogLine[], tickRate: number, people: number}} props */
export function Inspector({ inspections, log, tickRate, people }) {
  const [filter, setFilter] = useState("");
  const now = inspections.at(-1);
  if (!now) return aside({ class: "inspector" }, logged(log));
  const wanted = filter.trim().toLowerCase();
  const found = now.entities.filter(({ name, components }) =>
    [name, ...components.map((component) => component.name)].some((text) => text.toLowerCase().includes(wanted)),
  );
  return aside(
    { class: "inspector" },
    h2({}, "Tick ", span({ id: "tick" }, now.tick)),
    costs(inspections[0], now, tickRate, people),
    logged(log),
    h2({}, `Entities (${now.entityCount})`),
    input({
      type: "search",
      placeholder: "Filter by entity or component",
      "aria-label": "Filter entities",
      onInput: (/** @type {{currentTarget: HTMLInputElement}} */ event) => setFilter(event.currentTarget.value),
    }),
    found.map(entity),
    now.entityCount > now.entities.length && p({ class: "dim" }, `Only the first ${now.entities.length} are listed.`),
  );
}

/** The box is laid out from its bottom, so it follows new lines until it is scrolled up. @param {LogLine[]} log */
function logged(log) {
  if (log.length === 0) return null;
  const lines = log.map(({ number, level, text }) => div({ key: number, class: level }, text));
  return [h2({}, "Log"), div({ class: "log", role: "log", tabIndex: 0 }, div({}, lines))];
}

/** @param {Inspection} before @param {Inspection} now @param {number} tickRate @param {number} people */
function costs(before, now, tickRate, people) {
  const ticks = Math.max(1, now.tick - before.tick);
  const rows = now.costs.map(({ system, nanos, bytes }, i) => ({
    system,
    micros: (nanos - before.costs[i].nanos) / 1000 / ticks,
    rate: ((bytes - before.costs[i].bytes) / ticks / people) * tickRate,
  }));
  const total = (/** @type {"micros" | "rate"} */ column) => rows.reduce((sum, row) => sum + row[column], 0);
  const number = (/** @type {number} */ value) => td({ class: "number" }, Math.round(value).toLocaleString());
  return table(
    { class: "table" },
    thead({}, tr({}, th({}, "System"), th({ class: "number" }, "µs a tick"), th({ class: "number" }, "B/s a player"))),
    tbody(
      {},
      [...rows, { system: "all", micros: total("micros"), rate: total("rate") }].map(({ system, micros, rate }) =>
        tr({}, td({}, system), number(micros), number(rate)),
      ),
    ),
  );
}

/** @param {Inspection["entities"][number]} entity */
function entity({ id, owner, name, components }) {
  const about = [`#${id}`, owner > 0 && `of #${owner}`, components.map((component) => component.name).join(", ")];
  return details(
    { key: id },
    summary({}, name, " ", span({ class: "dim" }, about.filter(Boolean).join(" "))),
    dl(
      {},
      components.map(({ name, value, bytes, audience }) =>
        div({}, dt({}, name, span({ class: "dim" }, ` ${bytes} B, sent to: ${audience}`)), dd({}, value)),
      ),
    ),
  );
}
