/** The list of matches, with its filter in the URL. */
import { h } from "preact";
import { matchList } from "../history/lines.js";
import { useLoaded } from "../ui/hooks.js";
import { notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { labelled } from "./forms.js";
import { call, useRead } from "./host.js";
import { RecordPage } from "./record.js";

/** @typedef {{id: string, name: string}} PlayedGame */

const { a, button, datalist, div, form, h1, input, option, p, section, select } = tags;
const OUTCOMES = ["finished", "crashed", "stopped", "interrupted", "running"];

/** @param {import("./pages.js").Route} route */
export function HistoryPage({ path: [id], query }) {
  const { value: games, error } = useLoaded(() => call("GET", "played-game-types"), [id, String(query)]);
  if (id) return h(RecordPage, { key: id, id });
  return games ? h(Matches, { key: String(query), query, games }) : notice(error);
}

/** The list shows games by name, so that is what gets typed. @param {string | null} typed @param {PlayedGame[]} games */
function gameCalled(typed, games) {
  const text = typed?.trim().toLowerCase();
  return games.find(({ id }) => id === text) ?? games.find(({ name }) => name.toLowerCase() === text);
}

/** @param {{query: URLSearchParams, games: PlayedGame[]}} props */
function Matches({ query, games }) {
  const game = gameCalled(query.get("gameType"), games);
  const asked = inLocalDays(query);
  if (game) asked.set("gameType", game.id);
  const { value, error } = useRead(`history?${asked}`);
  asked.delete("cursor");

  const filter = new URLSearchParams([...query].filter(([name]) => name !== "cursor"));
  const older = new URLSearchParams([...filter, ["cursor", value?.next]]);
  let nothingFound = filter.size > 0 ? "No match fits this filter." : "No match has ended yet.";
  if (filter.get("gameType") && !game)
    nothingFound = `No game called "${filter.get("gameType")}" has been played here.`;
  const exports = ["CSV", "JSON"].map((format) => {
    const href = urlOf(`api/admin/history.${format.toLowerCase()}?${asked}`);
    return a({ class: "button small", href, download: "" }, `Export ${format}`);
  });
  return section(
    { class: "panel" },
    div({ class: "row spread" }, h1({}, pixels("History")), div({ class: "row" }, exports)),
    h(FilterForm, { filter, games }),
    notice(error),
    value?.items.length === 0 && p({ class: "empty" }, nothingFound),
    value?.items.length > 0 && matchList(value.items, "#/history/", true),
    (query.has("cursor") || value?.next) &&
      div(
        { class: "row" },
        query.has("cursor") && a({ class: "button small", href: `#/history?${filter}` }, "Newest"),
        value?.next && a({ class: "button small", href: `#/history?${older}` }, "Older"),
      ),
  );
}

/** @param {{filter: URLSearchParams, games: PlayedGame[]}} props */
function FilterForm({ filter, games }) {
  /** @param {string} label @param {string} name @param {Record<string, unknown>} attributes */
  const field = (label, name, attributes) =>
    labelled(label, input({ name, defaultValue: filter.get(name) ?? "", autocomplete: "off", ...attributes }));
  /** @param {HTMLFormElement} fields */
  function apply(fields) {
    const filled = new FormData(fields);
    const game = gameCalled(String(filled.get("gameType")), games);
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
