/** Finding a player, and seeing and correcting what is held of them. */
import { h } from "preact";
import { useState } from "preact/hooks";
import { titleOf } from "../players/boards.js";
import { useAction } from "../ui/hooks.js";
import { action, counted, notice, submitting, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { moment } from "./format.js";
import { facts } from "./forms.js";
import { call, useRead } from "./host.js";

/** @typedef {(method: string, path: string, body?: unknown) => Promise<void>} Correct */

const { a, bdi, button, code, div, form, h1, h2, input, label, li, p, section, span, ul } = tags;

/** @param {{search: string}} props */
export function PlayerSearch({ search }) {
  /** @param {HTMLFormElement} fields */
  function find(fields) {
    location.hash = `#/players?${new URLSearchParams({ search: String(new FormData(fields).get("search")) })}`;
  }
  const hint = "Part of a name, or an identity";
  return section(
    { class: "panel finder" },
    h1({}, pixels("Find a player")),
    form(
      { class: "row", onSubmit: submitting(find) },
      input({ name: "search", required: true, defaultValue: search, "aria-label": hint, placeholder: hint }),
      button({ class: "button primary" }, "Find"),
    ),
    search.trim() && h(Found, { search }),
  );
}

/** @param {{search: string}} props */
function Found({ search }) {
  const { value, error } = useRead(`profiles?${new URLSearchParams({ search })}`);
  /** @param {{id: string, name: string, claimed: boolean, lastSeen: string}} player */
  const line = ({ id, name, claimed, lastSeen }) =>
    li(
      { key: id },
      div({}, a({ href: `#/players/${id}` }, bdi({}, name)), " ", tag(claimed ? "account" : "guest")),
      span({ class: "dim" }, moment(lastSeen)),
    );
  if (!value) return notice(error);
  return value.items.length > 0
    ? ul({ class: "lines" }, value.items.map(line))
    : p({ class: "empty" }, "Nobody goes by that.");
}

/** @param {{id: string}} props */
export function HeldPlayer({ id }) {
  const path = `profiles/${encodeURIComponent(id)}`;
  const { value: held, error: unread, reload } = useRead(path);
  const { run, error } = useAction();
  const [recoveryCode, setRecoveryCode] = useState("");
  if (!held) return notice(unread);
  /** @type {Correct} */
  const correct = (method, part, body) => call(method, path + part, body).then(reload);
  async function reset() {
    if (!confirm(`Reset the account of ${held.name}? Its password stops working, and it is signed out everywhere.`))
      return;
    setRecoveryCode((await call("POST", `${path}/reset`)).recoveryCode);
    reload();
  }
  /** @type {import("../client/api.js").Profile["games"]} */
  const games = held.games;
  const gameTypes = [...new Set([...games.map((game) => game.gameType), ...Object.keys(held.saved)])];
  return [
    section(
      { class: "panel held" },
      h1({}, bdi({}, held.name), " ", tag(held.claimed ? "account" : "guest")),
      facts({
        Identity: code({}, id),
        "First seen": moment(held.since),
        "Last match": moment(held.lastSeen),
        "Signed in on": held.claimed && counted(held.sessions.length, "device"),
      }),
      h(Correction, { name: "Name", value: held.name, save: (name) => correct("PATCH", "", { name }) }),
      div(
        { class: "row" },
        a({ class: "button small", href: `#/history?player=${id}` }, "Matches"),
        a(
          { class: "button small", href: `#/players?${new URLSearchParams({ identity: id, name: held.name })}` },
          "Ban or erase",
        ),
        held.claimed && action("Sign out everywhere", () => run(() => correct("DELETE", "/sessions")), "small"),
        held.claimed && action("Reset account", () => run(reset), "small danger"),
      ),
      notice(error || unread),
      recoveryCode &&
        p({ role: "status" }, "Give them this recovery code, which is shown only now: ", code({}, recoveryCode)),
    ),
    gameTypes.map((gameType) =>
      inGame(
        gameType,
        games.find((game) => game.gameType === gameType),
        held.saved[gameType] ?? {},
        correct,
      ),
    ),
  ];
}

/**
 * @param {string} gameType @param {import("../client/api.js").Profile["games"][number] | undefined} game
 * @param {Record<string, unknown>} saved @param {Correct} correct
 */
function inGame(gameType, game, saved, correct) {
  /** @param {string} board @param {string} name @param {number} value */
  function score(board, name, value) {
    const put = (/** @type {unknown} */ given) => correct("PUT", `/scores/${gameType}`, { board, value: given });
    const takeOff = () => correct("DELETE", `/scores/${gameType}?${new URLSearchParams({ board })}`);
    const remove = board === "rating" ? undefined : takeOff;
    return h(Correction, { key: board, name, value: `${value}`, save: (typed) => put(parsed(typed)), remove });
  }
  const change = (/** @type {object} */ body) => correct("PATCH", `/saved/${gameType}`, body);
  const fields = Object.entries(saved).map(([name, stored]) => {
    const value = JSON.stringify(stored);
    const save = (/** @type {string} */ typed) => change({ set: { [name]: parsed(typed) } });
    return h(Correction, {
      key: name,
      name: `Saved ${name}`,
      value,
      save,
      remove: () => change({ remove: [name] }),
    });
  });
  return section(
    { key: gameType, class: "panel" },
    h2({}, pixels(game?.gameName ?? gameType)),
    typeof game?.rating === "number" && score("rating", "Rating", game.rating),
    game?.bests.map((best) => score(best.id, titleOf(best), best.value)),
    fields,
  );
}

/** @param {{name: string, value: string, save: (typed: string) => Promise<void>, remove?: () => Promise<void>}} props */
function Correction({ name, value, save, remove }) {
  const { run, error } = useAction();
  const [saved, setSaved] = useState(false);
  const submit = (/** @type {HTMLFormElement} */ fields) =>
    run(() => save(String(new FormData(fields).get("value"))).then(() => setSaved(true)));
  return form(
    { class: "correction", "aria-label": name, onSubmit: submitting(submit), onInput: () => setSaved(false) },
    label(
      {},
      span({}, name),
      input({ key: value, name: "value", required: true, defaultValue: value, spellcheck: false }),
    ),
    button({ class: "button small" }, "Save"),
    remove && action("Remove", () => confirm(`Remove ${name}? This cannot be undone.`) && run(remove), "small"),
    saved && !error && span({ role: "status" }, tag("saved", "good")),
    notice(error),
  );
}

/** @param {string} typed */
function parsed(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    throw new Error('Write it as JSON, such as 1200, true, "gold", [1, 2] or {"wins": 3}.');
  }
}
