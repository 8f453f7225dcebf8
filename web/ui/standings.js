import { useEffect, useRef } from "preact/hooks";
import { tag } from "./parts.js";
import { creature, pixels } from "./pixels.js";
import { tags } from "./tags.js";

/** @import { Standing } from "./api.js" */

const { bdi, div, li, ol, table, tbody, td, th, thead, tr } = tags;
const PODIUM_PLACES = 3;
const ROWS_ABOVE = 2;

/** The best three. The standings say the same, so screen readers skip it. @param {Standing[]} standings */
export function podium(standings) {
  const steps = standings.slice(0, PODIUM_PLACES).map(({ place, name }) => {
    return li({ class: `place-${place}` }, creature(name), bdi({}, name), div({ class: "step" }, pixels(`${place}`)));
  });
  return ol({ class: "podium", "aria-hidden": true }, steps);
}

/** A result's table, scrolled to the reader's own row. @param {{standings: Standing[], mine?: Standing}} props */
export function Standings({ standings, mine }) {
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const box = scroller.current;
    const row = box?.querySelector("tr.mine");
    if (box && row instanceof HTMLElement) box.scrollTop = row.offsetTop - (ROWS_ABOVE + 1) * row.offsetHeight;
  }, [mine]);

  const columns = Object.keys(standings[0]?.statistics ?? {});
  const headings = columns.map((name) => th({ class: "number" }, name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ")));
  const rows = standings.map((standing) => {
    const { place, name, bot, team, dropped, statistics } = standing;
    const labels = [standing === mine && "you", team, bot && "bot", dropped && "dropped"];
    return tr(
      { class: standing === mine ? "mine" : "" },
      td({ class: "number" }, place || "–"),
      td({}, bdi({}, name), ...labels.map((label) => (label ? tag(label) : null))),
      columns.map((column) => td({ class: "number" }, statistics[column]?.toLocaleString())),
    );
  });
  return div(
    { class: "scroller standings", ref: scroller, tabIndex: 0, role: "region", "aria-label": "Standings" },
    table(
      { class: "table" },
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
