/** The list of matches, with its filter in the URL. */
import { h } from "preact";
import { matchList } from "../history/lines.js";
import { useLive } from "../ui/hooks.js";
import { notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { labelled } from "./forms.js";
import { useRead } from "./host.js";
import { RecordPage } from "./record.js";

const { a, button, datalist, div, form, h1, input, option, p, section, select } = tags;
const OUTCOMES = ["finished", "crashed", "stopped", "interrupted", "running"];

/** @param {import("./pages.js").Route} route */
export function HistoryPage({ path: [id], query }) {
  return id ? h(RecordPage, { key: id, id }) : h(Matches, { key: String(query), query });
}

/** @param {{query: URLSearchParams}} props */
function Matches({ query }) {
  const { value, error } = useRead(`history?${inLocalDays(query)}`);
  const filter = new URLSearchParams([...query].filter(([name]) => name !== "cursor"));
  const older = new URLSearchParams([...filter, ["cursor", value?.next]]);
  const exports = ["CSV", "JSON"].map((format) => {
    const href = urlOf(`api/admin/history.${format.toLowerCase()}?${inLocalDays(filter)}`);
    return a({ class: "button small", href, download: "" }, `Export ${format}`);
  });
  return section(
    { class: "panel" },
    div({ class: "row spread" }, h1({}, pixels("History")), div({ class: "row" }, exports)),
    h(FilterForm, { filter }),
    notice(error),
    value?.items.length === 0 &&
      p({ class: "empty" }, filter.size > 0 ? "No match fits this filter." : "No match has ended yet."),
    value?.items.length > 0 && matchList(value.items, "#/history/", true),
    (query.has("cursor") || value?.next) &&
      div(
        { class: "row" },
        query.has("cursor") && a({ class: "button small", href: `#/history?${filter}` }, "Newest"),
        value?.next && a({ class: "button small", href: `#/history?${older}` }, "Older"),
      ),
  );
}

/** @param {{filter: URLSearchParams}} props */
function FilterForm({ filter }) {
  /** @type {import("../ui/api.js").GameType[]} */
  const games = useLive("api/live").value?.gameTypes ?? [];
  /** @param {string} label @param {string} name @param {Record<string, unknown>} attributes */
  const field = (label, name, attributes) =>
    labelled(label, input({ name, defaultValue: filter.get(name) ?? "", autocomplete: "off", ...attributes }));
  /** @param {HTMLFormElement} fields */
  function apply(fields) {
    const filled = new FormData(fields);
    // The list shows games by name, so that is what gets typed.
    const typed = String(filled.get("gameType")).trim().toLowerCase();
    const game = games.find(({ id }) => id === typed) ?? games.find(({ name }) => name.toLowerCase() === typed);
    if (game) filled.set("gameType", game.id);
    const given = [...filled].map(([name, text]) => [name, String(text).trim()]);
    location.hash = `#/history?${new URLSearchParams(given.filter(([, text]) => text))}`;
  }
  return form(
    { class: "filter", onSubmit: submitting(apply) },
    field("Game type", "gameType", { list: "game-types", placeholder: "Any" }),
    field("Version", "version", { placeholder: "Any" }),
    field("Player", "player", { placeholder: "Whole name" }),
    labelled(
      "Outcome",
      select(
        { name: "outcome" },
        option({ value: "" }, "Any ended"),
        OUTCOMES.map((outcome) => option({ selected: filter.get("outcome") === outcome }, outcome)),
      ),
    ),
    field("From", "from", { type: "date", max: "9999-12-31" }),
    field("To", "to", { type: "date", max: "9999-12-31" }),
    div(
      { class: "row" },
      button({ class: "button primary" }, "Filter"),
      filter.size > 0 && a({ href: "#/history" }, "Clear"),
    ),
    datalist({ id: "game-types" }, ...games.map(({ id, name }) => option({ value: id }, name))),
  );
}

/** The list shows local times, so its days must be local too; the host's are UTC. @param {URLSearchParams} query */
function inLocalDays(query) {
  const exact = new URLSearchParams(query);
  for (const [name, time] of Object.entries({ from: "00:00", to: "24:00" })) {
    const moment = new Date(`${query.get(name)}T${time}`);
    if (!Number.isNaN(moment.getTime())) exact.set(name, moment.toISOString());
  }
  return exact;
}
