/** How much disk the replays and journals take, the replays' caps, and a backup. */
import { h } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../ui/hooks.js";
import { counted, notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { facts, labelled, size } from "./forms.js";
import { call, useRead } from "./host.js";

const { a, button, code, div, form, h1, h2, input, p, section } = tags;
const GB = 1e9;
const LONGEST_FORECAST_DAYS = 3650;

export function StoragePage() {
  const { value: usage, error: unread, reload } = useRead("replays");
  const { run, error } = useAction();
  const [saved, setSaved] = useState(false);
  if (!usage) return notice(unread);
  const { maxDays, maxBytes } = usage.retention;

  /** @param {HTMLFormElement} fields */
  async function save(fields) {
    const { days, gigabytes } = Object.fromEntries(new FormData(fields));
    if ((days || gigabytes) && !confirm("Replays past these caps are deleted, starting now. Go on?")) return;
    await call("PUT", "replays/retention", {
      maxDays: days ? Number(days) : null,
      maxBytes: gigabytes ? Math.round(Number(gigabytes) * GB) : null,
    });
    setSaved(true);
    reload();
  }

  const cap = { type: "number", placeholder: "No cap" };
  return [
    section(
      { class: "panel" },
      h1({}, pixels("Replays")),
      notice(usage.paused && "The disk is nearly full, so replays are paused. Free some space, or set a cap."),
      facts({
        Kept: `${counted(usage.replays, "replay")}, ${size(usage.bytes)}`,
        Growth: `${size(usage.bytesPerDay)} a day`,
        "Free disk": size(usage.freeBytes),
        "Disk lasts": forecast(usage),
      }),
      form(
        { class: "filter", onSubmit: submitting((fields) => run(() => save(fields))), onInput: () => setSaved(false) },
        labelled("Keep for days", input({ ...cap, name: "days", min: 1, defaultValue: maxDays ?? "" })),
        labelled(
          "Keep at most GB",
          input({ ...cap, name: "gigabytes", min: 0.001, step: "any", defaultValue: maxBytes ? maxBytes / GB : "" }),
        ),
        div({ class: "row" }, button({ class: "button primary" }, "Save"), saved && p({ role: "status" }, "Saved.")),
      ),
      notice(error),
      p({ class: "dim" }, "The oldest replays go first. Results are never deleted."),
    ),
    h(Journals, {}),
    section(
      { class: "panel" },
      h2({}, pixels("Backup")),
      p(
        {},
        "One file with the plugins, history, replays and journals. ",
        code({}, "cabinet restore"),
        " brings it back.",
      ),
      div({}, a({ class: "button", href: urlOf("api/admin/backup"), download: "" }, "Download a backup")),
    ),
  ];
}

function Journals() {
  const { value: journals, error } = useRead("journals");
  const matches = (/** @type {number} */ count) => counted(count, "match", "matches");
  return section(
    { class: "panel journals" },
    h2({}, pixels("Journals")),
    notice(error),
    journals &&
      facts({
        Live: matches(journals.live),
        Asleep: matches(journals.asleep),
        Crashed: matches(journals.crashed),
        Size: size(journals.bytes),
      }),
    p({ class: "dim" }, "A match is brought back from its journal, which goes when it ends, unless it crashed."),
  );
}

/** @param {{daysLeft: number | null, bytesPerDay: number}} usage */
function forecast({ daysLeft, bytesPerDay }) {
  if (daysLeft === null) return bytesPerDay > 0 ? "the caps fit in it" : "nothing is growing";
  return daysLeft > LONGEST_FORECAST_DAYS ? "over ten years" : counted(daysLeft, "day");
}
