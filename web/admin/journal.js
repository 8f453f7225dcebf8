/** A match's journal: what it is kept for, and how to run it again. */
import { useAction } from "../ui/hooks.js";
import { action, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { call } from "./host.js";

const { a, code, div, h2, p, section } = tags;

const PURPOSES = {
  live: "The host brings this match back from its journal after a restart.",
  asleep: "This match is asleep. It wakes from its journal when one of its players opens it.",
  crashed: "A rerun of the journal meets the same fault at the same tick, or shows that a fixed version gets past it.",
};

/** @param {{matchId: string, state: keyof typeof PURPOSES, onStopped: () => void}} props */
export function Journal({ matchId, state, onStopped }) {
  const { run, error } = useAction();
  const file = `${matchId}.journal`;
  const stop = () =>
    confirm("Stop this match for everyone in it?") &&
    run(() => call("POST", `matches/${matchId}/stop`).then(onStopped));
  return section(
    { class: "panel journal" },
    h2({}, pixels("Journal")),
    p({}, PURPOSES[state]),
    div(
      { class: "row" },
      a(
        { class: "button", href: urlOf(`api/admin/history/${matchId}/journal`), download: file },
        "Download the journal",
      ),
      state === "asleep" && action("Stop match", stop, "danger"),
    ),
    notice(error),
    p({}, code({}, `cabinet rerun ${file} --plugin FILE_OR_DIR`)),
    p({ class: "dim" }, "A journal holds the players' names and all that the game hides from them."),
  );
}
