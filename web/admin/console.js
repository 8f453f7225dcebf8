/** The live console: each node's charts and matches. */
import { h } from "preact";
import { useRefresh } from "../ui/hooks.js";
import { counted, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { Chart } from "./chart.js";
import { useRead } from "./host.js";
import { LiveMatch } from "./live-match.js";
import { millis, percent, rate, stateOf } from "./rates.js";
import { WebhookPanel } from "./webhooks.js";

/**
 * @typedef {object} NodeFigures
 * @property {string} node
 * @property {Record<string, number>[]} samples
 * @property {import("./rates.js").MatchLine[]} matches
 * @property {number} resultsWaiting
 * @property {boolean} replaysPaused
 * @property {string | null} [trouble] missing, like `loads`, from an older node during a rolling upgrade
 * @property {Record<string, number>} [loads]
 */

const { a, code, div, h1, h2, p, section, table, tbody, td, th, thead, tr } = tags;
const EVERY_MS = 1000;
/** A record passes through the spool in a moment, so a few there are no news. */
const BACKLOG = 5;
const NEARLY_FULL = 0.8;

/** @type {Omit<import("./chart.js").ChartProps, "samples">[]} */
const CHARTS = [
  { title: "Matches", series: { matches: "" }, format: String, least: 4 },
  { title: "People", series: { players: "playing", spectators: "watching" }, format: String, least: 4 },
  { title: "Tick time", series: { tickMillis: "mean", slowestTickMillis: "slowest" }, format: millis, least: 1 },
  { title: "Load", series: { loadPercent: "" }, format: percent, least: 100 },
  { title: "Traffic", series: { bytesOutPerSecond: "out", bytesInPerSecond: "in" }, format: rate, least: 1000 },
  { title: "Packet loss", series: { lossPercent: "" }, format: percent, least: 2 },
];

/** @param {import("./pages.js").Route} route */
export function ConsolePage({ path: [id] }) {
  const { value, error, reload } = useRead("console");
  useRefresh(reload, EVERY_MS);
  /** @type {NodeFigures[] | undefined} */
  const nodes = value?.nodes;
  if (!nodes) return notice(error);
  if (!id) return [notice(error), nodes.map((node) => h(NodePanels, { key: node.node, ...node })), h(WebhookPanel, {})];

  const match = nodes.flatMap((node) => node.matches).find(({ matchId }) => matchId === id);
  if (match) return [notice(error), h(LiveMatch, { key: id, match })];
  const record = a({ href: `#/history/${id}` }, "Look it up in the history");
  return section({ class: "panel" }, p({ class: "empty" }, "This match is over. ", record, "."));
}

/** @param {NodeFigures} node */
function NodePanels({ node, samples, matches, resultsWaiting, replaysPaused, trouble = null, loads = {} }) {
  return [
    section(
      { class: "panel" },
      div(
        { class: "row spread" },
        h1({}, pixels("Console")),
        code({ class: "dim", title: node }, `node ${node.slice(0, 8)}`),
      ),
      notice(trouble !== null && `This host fails its health check: ${trouble}.`),
      notice(strainOf(loads)),
      notice(replaysPaused && !trouble && "The disk is nearly full, so replays are paused. Matches and results go on."),
      notice(resultsWaiting >= BACKLOG && `${counted(resultsWaiting, "record")} wait for the database; see the log.`),
      div({ class: "charts" }, ...CHARTS.map((chart) => h(Chart, { ...chart, samples }))),
    ),
    section(
      { class: "panel" },
      h2({}, pixels("Matches")),
      matches.length > 0 ? matchTable(matches) : p({ class: "empty" }, "No match is being played."),
    ),
  ];
}

/** @param {Record<string, number>} loads */
function strainOf(loads) {
  const games = Object.entries(loads).sort(([, one], [, other]) => other - one);
  if (games.reduce((sum, [, load]) => sum + load, 0) < NEARLY_FULL) return false;
  const parts = games.map(([gameType, load]) => `${gameType} ${Math.round(100 * load)}%`);
  return `The host is nearly full, and may refuse new matches. Of the CPU for matches: ${parts.join(", ")}.`;
}

/** @param {import("./rates.js").MatchLine[]} matches */
function matchTable(matches) {
  const narrow = { class: "number" };
  const wide = { class: "number wide-only" };
  const headings = [th(narrow, "People"), th(wide, "Bots"), th(narrow, "Tick"), th(wide, "Out"), th(wide, "Loss")];
  const rows = matches.map((match) =>
    tr(
      { key: match.matchId },
      td(
        {},
        div(
          { class: "row" },
          a({ href: `#/console/${match.matchId}` }, match.gameType),
          stateOf(match),
          match.room && tag(match.room),
        ),
      ),
      td(narrow, match.players),
      td(wide, match.bots),
      td(narrow, millis(match.tickMillis)),
      td(wide, rate(match.bytesOutPerSecond)),
      td(wide, percent(match.lossPercent)),
    ),
  );
  return div(
    { class: "scroller" },
    table({ class: "table live" }, thead({}, tr({}, th({}, "Match"), headings)), tbody({}, rows)),
  );
}
