import { notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { moment } from "./format.js";
import { useRead } from "./host.js";
import { playerLink } from "./links.js";

/**
 * @typedef {object} Entry
 * @property {string} doneAt
 * @property {string} actor
 * @property {string | null} address
 * @property {string | null} request
 * @property {string | null} action
 * @property {number | null} status
 * @property {string | null} playerName
 * @property {string | null} identity
 * @property {string | null} matchId
 */

const { a, div, h1, li, ol, p, section, span } = tags;

/** What admins did, newest first. @param {import("./pages.js").Route} route */
export function AuditPage({ query }) {
  const after = query.get("after");
  const { value, error } = useRead(after ? `audit?${new URLSearchParams({ after })}` : "audit");
  return section(
    { class: "panel" },
    h1({}, pixels("Audit log")),
    notice(error),
    value?.items.length === 0 && p({ class: "empty" }, "Nothing has been done yet."),
    ol({ class: "audit" }, value?.items.map(line)),
    (after || value?.next) &&
      div(
        { class: "row" },
        after && a({ class: "button small", href: "#/audit" }, "Newest"),
        value?.next && a({ class: "button small", href: `#/audit?after=${value.next}` }, "Older"),
      ),
  );
}

/** @param {Entry} entry */
function line({ doneAt, actor, address, request, action, status, playerName, identity, matchId }) {
  const subjects = [playerLink(playerName, identity), matchId && a({ href: `#/history/${matchId}` }, "match record")];
  const trouble = request && (status === null ? "unfinished" : status >= 400 && `failed ${status}`);
  return li(
    {},
    moment(doneAt),
    span(
      { class: "what" },
      action ?? request,
      subjects.filter(Boolean).map((link, i) => [i === 0 ? ": " : " · ", link]),
      " ",
      trouble && tag(trouble, "warm"),
    ),
    span({ class: "dim" }, address ? `${actor} at ${address}` : actor),
  );
}
