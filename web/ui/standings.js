import { useEffect, useRef } from "preact/hooks";
import { tag } from "./parts.js";
import { creature, pixels, teamTint } from "./pixels.js";
import { tags } from "./tags.js";

/** @import { Standing } from "../client/api.js" */

const { bdi, div, li, ol, span, table, tbody, td, th, thead, tr } = tags;
const PODIUM_PLACES = 3;

/**
 * The best three teams, or the best three players who stayed. The standings say the same, so screen readers skip it.
 * @param {import("../client/api.js").Verdict & {standings: Standing[], stay?: unknown}} result
 */
export function podium({ draw, teams, standings, stay }) {
  if (stay || (draw && teams.length === 0)) return null;
  const contenders =
    teams.length > 0
      ? teams.map(({ name, place, score }) => ({ name, place, mark: score ?? place, paint: teamTint(name) }))
      : standings.filter(({ dropped }) => !dropped).map(({ name, place }) => ({ name, place, mark: place, paint: "" }));
  const steps = contenders
    .filter(({ place }, i) => i < PODIUM_PLACES && place <= PODIUM_PLACES)
    .map(({ name, place, mark, paint }) =>
      li(
        { class: `place-${place}`, style: { "--tint": paint } },
        creature(name),
        bdi({}, name),
        div({ class: "step" }, pixels(`${mark}`)),
      ),
    );
  return ol({ class: teams.length > 0 ? "podium" : "podium centred", "aria-hidden": true }, steps);
}

/**
 * A table's cell, which a narrow screen shows under the name and so has to label.
 * @param {string} label @param {number | undefined} value
 */
export function figure(label, value) {
  return td({ class: "number figure", "data-label": label }, value?.toLocaleString());
}

/** A result's table, scrolled to the reader's own row. @param {{standings: Standing[], mine?: Standing}} props */
export function Standings({ standings, mine }) {
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const box = scroller.current;
    const row = box?.querySelector("tr.mine");
    if (!box || !(row instanceof HTMLElement) || row.offsetTop + row.offsetHeight <= box.clientHeight) return;
    box.scrollTop = row.offsetTop - (box.clientHeight - row.offsetHeight) / 2;
  }, [mine?.player]);

  const columns = Object.keys(standings[0]?.statistics ?? {});
  const inWords = (/** @type {string} */ column) => column.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
  const headings = columns.map((column) => th({ class: "number" }, inWords(column)));
  const rows = standings.map((standing) => {
    const { place, name, bot, team, dropped, statistics } = standing;
    const labels = [
      standing === mine && tag("you"),
      team && span({ class: "tag", style: { color: teamTint(team) } }, team),
      bot && tag("bot"),
      dropped && tag("dropped"),
    ];
    return tr(
      { class: standing === mine ? "mine" : "" },
      td({ class: "number" }, place || "–"),
      td({}, span({ class: "named" }, bdi({}, name), ...labels)),
      columns.map((column) => figure(inWords(column), statistics[column])),
    );
  });
  return div(
    { class: "scroller standings", ref: scroller, tabIndex: 0, role: "region", "aria-label": "Standings" },
    table(
      { class: "table ranked" },
      thead({}, tr({}, th({ class: "number" }, "#"), th({}, "Player"), headings)),
      tbody({}, rows),
    ),
  );
}

/** @param {number} place */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const suffixes = { one: "st", two: "nd", few: "rd", other: "th" };
  return place + suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];
}
