/** The Games page: what is installed, live, and what an admin can do about it. */
import { h } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../ui/hooks.js";
import { action, counted, notice, tag } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { moment } from "./format.js";
import { call, useFeed, useRead } from "./host.js";
import { Installer } from "./installer.js";

/**
 * @typedef {{id: number, happenedAt: string, summary: string}} Fault
 * @typedef {{id: number, message: string, place: string, reports: number, lastAt: string}} ViewError
 * @typedef {object} Version
 * @property {string} version
 * @property {"current" | "standby" | "disabled" | "removed"} state
 * @property {boolean} current
 * @property {string | null} disabledBecause
 * @property {string} hash
 * @property {string} description
 * @property {{id: string, name: string}[]} gameTypes
 * @property {string} source
 * @property {string} installedAt
 * @property {number} matches
 * @property {Fault[]} faults
 * @property {ViewError[]} viewErrors
 * @typedef {{id: string, rollsBackTo: string | null, versions: Version[]}} Plugin
 * @typedef {{plugins: Plugin[], refused: {file: string, reason: string}[], maxBytes: number}} Listing
 */

const { b, code, details, div, h1, h2, header, li, p, pre, section, span, summary, ul } = tags;
const HASH_CHARS = 12;

/** @type {Record<Version["state"], "" | "good" | "warm">} */
const TONES = { current: "good", standby: "", disabled: "warm", removed: "" };

export function GamesPage() {
  const feed = useFeed("plugins/live");
  const listing = /** @type {Listing | undefined} */ (feed.value);
  return [
    notice(feed.error),
    listing &&
      section(
        { class: "panel" },
        h1({}, pixels("Games")),
        h(Installer, { maxBytes: listing.maxBytes }),
        listing.refused.map(({ file, reason }) => notice(`${file} in the drop folder was refused: ${reason}.`)),
      ),
    listing?.plugins.length === 0 && p({ class: "empty" }, "No game is installed, so the lobby is empty."),
    listing?.plugins.map((plugin) => h(PluginPanel, { key: plugin.id, plugin })),
  ];
}

/** @param {{plugin: Plugin}} props */
function PluginPanel({ plugin }) {
  const { run, error } = useAction();
  const current = plugin.versions.find((version) => version.current);
  const shown = current ?? plugin.versions[0];

  /** @param {string} label @param {string} method @param {string} path @param {string} [question] */
  function button(label, method, path, question) {
    const send = () => run(() => call(method, `plugins/${encodeURIComponent(plugin.id)}${path}`));
    return action(label, () => (!question || confirm(question)) && send(), "small");
  }

  /** @param {Version} version */
  function versionActions({ version, current, state }) {
    if (current || state === "removed") return null;
    const path = `/versions/${encodeURIComponent(version)}`;
    return [
      button("Make current", "POST", `${path}/enable`),
      button("Remove version", "DELETE", path, `Remove ${plugin.id} ${version}? Its running matches will finish.`),
    ];
  }

  return section(
    { class: "panel plugin", "data-plugin": plugin.id },
    header(
      {},
      span({ class: "avatar", style: { color: tint(plugin.id) } }, creature(plugin.id)),
      div(
        { class: "title" },
        h2({}, shown.gameTypes.map(({ name }) => name).join(", ") || plugin.id),
        p({ class: "dim" }, code({}, plugin.id), shown.description && ` · ${shown.description}`),
      ),
      current &&
        div(
          { class: "row" },
          plugin.rollsBackTo && button(`Roll back to ${plugin.rollsBackTo}`, "POST", "/rollback"),
          current.state === "current" ? button("Disable", "POST", "/disable") : button("Enable", "POST", "/enable"),
          button("Remove", "DELETE", "", `Remove every version of ${plugin.id}? Running matches will finish.`),
        ),
    ),
    notice(error),
    ul(
      { class: "versions" },
      plugin.versions.map((version) => versionLine(version, versionActions(version))),
    ),
  );
}

/** @param {Version} row @param {import("preact").ComponentChildren} actions */
function versionLine(row, actions) {
  const { version, state, hash, source, installedAt, matches, disabledBecause, faults, viewErrors } = row;
  return li(
    { key: hash, "data-version": version },
    span({ class: "number" }, b({}, version), " ", tag(state, TONES[state])),
    span(
      { class: matches > 0 ? "matches" : "matches dim" },
      matches > 0 ? counted(matches, "match", "matches") : "no matches",
    ),
    span(
      { class: "origin dim" },
      code({ title: `SHA-256 ${hash}` }, hash.slice(0, HASH_CHARS)),
      ` · ${source} · `,
      moment(installedAt),
    ),
    div({ class: "row" }, actions),
    notice(disabledBecause ? `The host disabled it: ${disabledBecause}` : false),
    faults.map((fault) => h(FaultLine, { key: fault.id, fault })),
    viewErrors.length > 0 &&
      div(
        { class: "view-errors" },
        p({ class: "dim" }, "Errors in its view, as players' browsers report them"),
        viewErrors.map(viewErrorLine),
      ),
  );
}

/** @param {ViewError} error */
function viewErrorLine({ id, message, place, reports, lastAt }) {
  return p(
    { key: id, class: "view-error" },
    span({ class: "message" }, message),
    span({ class: "dim" }, place && [code({}, place), " · "], counted(reports, "report"), " · last ", moment(lastAt)),
  );
}

/** @param {{fault: Fault}} props */
function FaultLine({ fault }) {
  const [opened, setOpened] = useState(false);
  return details(
    { class: "fault", onToggle: () => setOpened(true) },
    summary({}, moment(fault.happenedAt), " ", fault.summary),
    opened && h(StackTrace, { id: fault.id }),
  );
}

/** @param {{id: number}} props */
function StackTrace({ id }) {
  const { value, error } = useRead(`plugins/faults/${id}`);
  return notice(error) ?? pre({ tabIndex: 0 }, value?.stackTrace);
}
