/** The lines of chat that players have reported. */
import { useAction, useRefresh } from "../ui/hooks.js";
import { action, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { moment } from "./format.js";
import { call, useRead } from "./host.js";
import { playerLink } from "./links.js";

/** @typedef {{name: string, identity: string | null}} Speaker */
/** @typedef {{speaker: Speaker, text: string, reported: boolean}} Line */
/** @typedef {{id: string, at: string, gameName: string, reporter: Speaker | null, lines: Line[]}} Report */

const { a, article, bdi, div, h1, li, mark, ol, p, section } = tags;
const EVERY_MS = 5000;

export function ReportsPage() {
  const { value: reports, error: unread, reload } = useRead("chat-reports");
  const { run, error } = useAction();
  useRefresh(reload, EVERY_MS);

  /** @param {Report} report */
  function card({ id, at, gameName, reporter, lines }) {
    const { name, identity } = /** @type {Line} */ (lines.find(({ reported }) => reported)).speaker;
    return article(
      { key: id, class: "chat-report" },
      p(
        { class: "dim" },
        moment(at),
        ` · ${gameName}`,
        reporter && [" · reported by ", playerLink(reporter.name, reporter.identity)],
      ),
      ol({}, lines.map(line)),
      div(
        { class: "row" },
        identity &&
          a({ class: "button small danger", href: `#/players?${new URLSearchParams({ name, identity })}` }, "Ban…"),
        action("Dismiss", () => run(() => call("DELETE", `chat-reports/${id}`).finally(reload)), "small"),
      ),
    );
  }

  return section(
    { class: "panel" },
    h1({}, pixels("Reported chat")),
    notice(error || unread),
    reports?.length === 0 && p({ class: "empty" }, "No line of chat has been reported."),
    reports?.map(card),
  );
}

/** @param {Line} line */
function line({ speaker, text, reported }) {
  return li({}, playerLink(speaker.name, speaker.identity), " ", reported ? mark({}, bdi({}, text)) : bdi({}, text));
}
