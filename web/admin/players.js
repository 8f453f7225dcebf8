/** The page of players: finding one, bans, and erasing one. */
import { h } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../ui/hooks.js";
import { action, counted, notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { moment } from "./format.js";
import { labelled } from "./forms.js";
import { call, useRead } from "./host.js";
import { playerLink } from "./links.js";
import { HeldPlayer, PlayerSearch } from "./profiles.js";

/**
 * @typedef {object} Ban
 * @property {string} id
 * @property {string | null} name
 * @property {string | null} identity
 * @property {string | null} address
 * @property {string} reason
 * @property {string | null} expiresAt
 */

const { bdi, button, code, div, form, h1, h2, input, li, option, p, section, select, span, ul } = tags;
const SEATS_NAMED = 12;
const MINUTES = { "1 hour": 60, "1 day": 1440, "1 week": 10_080, "30 days": 43_200, "No end": "" };

/** @param {import("./pages.js").Route} route */
export function PlayersPage({ path: [id], query }) {
  const bans = useRead("bans");
  if (id) return h(HeldPlayer, { key: id, id });
  return [
    !query.has("name") && h(PlayerSearch, { key: `search${query}`, search: query.get("search") ?? "" }),
    h(Bans, { key: `bans${query}`, query, bans }),
    h(Erasure, { key: `erasure${query}`, query, erased: bans.reload }),
  ];
}

/** @param {{query: URLSearchParams, bans: ReturnType<typeof useRead>}} props */
function Bans({ query, bans }) {
  const { run, error } = useAction();
  const [made, setMade] = useState(false);
  const identity = query.get("identity") ?? "";
  const address = query.get("address") ?? "";
  const name = query.get("name");

  /** @param {HTMLFormElement} fields */
  async function add(fields) {
    const typed = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(fields)));
    const whom = { identity: typed.identity.trim(), address: typed.address.trim() };
    const isChosen = identity ? whom.identity === identity : whom.address === address;
    const meantFor = isChosen ? name : null;
    const reach = await call("GET", `bans/reach?${new URLSearchParams(whom)}`);
    if (!confirm(banQuestion(meantFor ?? reach.name, whom.address, reach.seats))) return;
    await call("POST", "bans", {
      ...whom,
      name: meantFor,
      reason: typed.reason,
      minutes: Number(typed.minutes) || null,
    });
    for (const field of fields.querySelectorAll("input")) field.value = "";
    setMade(true);
    bans.reload();
  }

  /** @param {Ban} ban */
  const line = ({ id, name, identity, address, reason, expiresAt }) => {
    const player = playerLink(name, identity);
    const everyone = address && [player ? " and everyone at " : "Everyone at ", code({}, address)];
    return li(
      { key: id },
      div({}, p({}, player, everyone), p({ class: "dim" }, reason)),
      span({ class: "dim" }, expiresAt ? ["until ", moment(expiresAt)] : "no end"),
      action("Lift", () => run(() => call("DELETE", `bans/${id}`).then(bans.reload)), "small"),
    );
  };

  // An address can be a whole school, so it is filled in only for someone with no identity.
  const addressField = { defaultValue: identity ? "" : address, placeholder: "Such as 192.0.2.0/24" };
  return section(
    { class: "panel" },
    h1({}, pixels("Bans")),
    name &&
      !made &&
      p(
        { class: "chosen" },
        bdi({}, name),
        identity
          ? " is filled in below."
          : " sent no identity, so only an address can keep them out, along with everyone who shares it.",
      ),
    form(
      { class: "filter ban", onSubmit: submitting((fields) => run(() => add(fields))) },
      labelled("Identity", input({ name: "identity", defaultValue: identity, placeholder: "32 hex digits" })),
      labelled("Address or range", input({ name: "address", ...addressField })),
      labelled("Reason", input({ name: "reason", maxLength: 200 })),
      labelled(
        "For",
        select({ name: "minutes" }, ...Object.entries(MINUTES).map(([text, value]) => option({ value }, text))),
      ),
      div({}, button({ class: "button primary" }, "Ban")),
    ),
    !made &&
      identity &&
      address &&
      p({ class: "dim" }, "This player is at ", code({}, address), ". Others may share it."),
    notice(error || bans.error),
    bans.value?.length === 0 && p({ class: "empty" }, "Nobody is banned."),
    bans.value?.length > 0 && ul({ class: "lines" }, bans.value.map(line)),
  );
}

/**
 * Says whom a ban would hit, before it does.
 * @param {string | null} name @param {string} address @param {{name: string, gameName: string}[]} seats
 */
function banQuestion(name, address, seats) {
  const named = seats.slice(0, SEATS_NAMED).map((seat) => `${seat.name} (${seat.gameName})`);
  if (seats.length > SEATS_NAMED) named.push(`${seats.length - SEATS_NAMED} more`);
  return [
    `Ban ${name ?? (address || "this identity")}?`,
    address && `This keeps out EVERYONE at ${address}, which may be a whole school.`,
    seats.length > 0 ? `It takes ${counted(seats.length, "seat")} now: ${named.join(", ")}.` : "It takes no seat now.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** @param {{query: URLSearchParams, erased: () => void}} props */
function Erasure({ query, erased }) {
  const { run, error } = useAction();
  const [done, setDone] = useState("");
  const identity = query.get("identity");
  const name = query.get("name");
  /** @param {HTMLFormElement} fields */
  async function erase(fields) {
    const player = new FormData(fields).get("player");
    const whom = name && player === identity ? `${name} (${identity})` : player;
    if (!confirm(`Erase ${whom} from every match and replay? This cannot be undone.`)) return;
    const { matches } = await call("POST", "erasures", { player });
    erased();
    setDone(matches > 0 ? `Erased from ${counted(matches, "match", "matches")}.` : "No match has this player.");
  }
  return form(
    { class: "panel erasure", onSubmit: submitting((fields) => run(() => erase(fields))) },
    h2({}, pixels("Erase a player")),
    p(
      { class: "dim" },
      "A name is erased from everyone who used it. An identity, or the name of an account, erases that player whole.",
    ),
    div(
      { class: "row" },
      input({
        name: "player",
        required: true,
        defaultValue: identity || name || "",
        "aria-label": "Name or identity",
        placeholder: "Name or identity",
      }),
      button({ class: "button danger" }, "Erase"),
    ),
    notice(error),
    done && p({ role: "status" }, done),
  );
}
