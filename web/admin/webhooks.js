/** The results that the site's webhook has not taken. */
import { useAction, useRefresh } from "../ui/hooks.js";
import { action, counted, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { moment } from "./format.js";
import { call, useRead } from "./host.js";

/** @typedef {{matchId: string, attempts: number, triedAt: string, failure: string, nextAt: string | null}} Failure */

const { a, div, h2, li, p, section, span, ul } = tags;
const EVERY_MS = 2000;

/** Nothing on a host without a webhook. */
export function WebhookPanel() {
  const { value, reload } = useRead("webhooks");
  const { run, error } = useAction();
  useRefresh(reload, EVERY_MS, Boolean(value?.receiver));
  if (!value?.receiver) return null;

  /** @param {string} path */
  const resend = (path) => () => run(() => call("POST", path).then(reload));
  /** @param {Failure} failure */
  const line = ({ matchId, attempts, triedAt, failure, nextAt }) =>
    li(
      { key: matchId },
      div(
        {},
        p({}, a({ href: `#/history/${matchId}` }, `Match ${matchId.slice(0, 8)}`), `: ${failure}`),
        span({ class: "dim" }, `${counted(attempts, "try", "tries")}, last `, moment(triedAt)),
      ),
      nextAt ? span({ class: "dim" }, "Next ", moment(nextAt)) : tag("given up", "warm"),
      action("Resend", resend(`webhooks/${matchId}/resend`), "small"),
    );
  return section(
    { class: "panel webhook" },
    div(
      { class: "row spread" },
      h2({}, pixels("Webhook")),
      value.failures.length > 1 && action("Resend all", resend("webhooks/resend"), "small"),
    ),
    p(
      { class: "dim" },
      value.undelivered === 0
        ? `${value.receiver} has taken every result.`
        : `${value.receiver} has yet to take ${counted(value.undelivered, "result")}.`,
    ),
    notice(error),
    ul({ class: "lines" }, value.failures.map(line)),
  );
}
