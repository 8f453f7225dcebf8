/** A match's chat: its lines, the field to speak, and muting and reporting a speaker. */
import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { MAX_CHAT_CHARACTERS } from "../sdk/chat-log.js";
import { session } from "../sdk/saved.js";
import { useAction } from "../ui/hooks.js";
import { action, notice, submitting, tag } from "../ui/parts.js";
import { tint } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { host } from "./host.js";

/** @import { Connection } from "../sdk/connection.js" */
/** @typedef {ReturnType<typeof useChat>} Talk */

const { bdi, button, div, form, input, li, ol, option, p, section, select } = tags;
/** Within this of the end, the list follows new lines. */
const AT_THE_END_PX = 40;

/** The lines of those who are not muted. A name stays muted in this tab, so also after a rematch. @param {Connection | undefined} connection */
export function useChat(connection) {
  const [, setNewest] = useState(/** @type {unknown} */ (undefined));
  const [muted, setMuted] = useState(() => /** @type {string[]} */ (session.load("muted-in-chat") ?? []));
  useLayoutEffect(() => connection?.chat.onLine(setNewest), [connection]);
  const all = connection?.chat.lines ?? [];
  return {
    exists: Boolean(connection?.chat.audiences.length),
    lines: all.filter(({ from, name }) => from === 0 || !muted.includes(name)),
    muted: muted.filter((name) => all.some((line) => line.name === name)),
    /** @param {string} name @param {boolean} now */
    mute(name, now) {
      const next = [...muted.filter((other) => other !== name), ...(now ? [name] : [])];
      session.save("muted-in-chat", next);
      setMuted(next);
    },
  };
}

/** @param {{connection: Connection, talk: Talk}} props */
export function Chat({ connection, talk }) {
  const [chosen, setChosen] = useState(/** @type {CabinetView.ChatLine | undefined} */ (undefined));
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const follow = () => following.current && list.current?.scrollTo(0, list.current.scrollHeight);
  useLayoutEffect(() => void follow());
  useEffect(() => {
    const sizes = new ResizeObserver(follow);
    if (list.current) sizes.observe(list.current);
    return () => sizes.disconnect();
  }, []);

  /** @param {{currentTarget: HTMLElement}} event */
  function onScroll({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) {
    following.current = scrollHeight - scrollTop - clientHeight < AT_THE_END_PX;
  }

  /** @param {CabinetView.ChatLine} line */
  function row(line) {
    if (line.from === 0) return li({ class: "by-game" }, bdi({}, line.text));
    const mayChoose =
      connection.role !== "screen" && !(connection.role === "player" && line.from === connection.replica.me?.id);
    const speaker = { class: "speaker", style: { color: tint(line.name) } };
    return li(
      { class: `to-${line.to}` },
      mayChoose
        ? button(
            { ...speaker, type: "button", title: "Mute or report", onClick: () => setChosen(line) },
            bdi({}, line.name),
          )
        : bdi(speaker, line.name),
      " ",
      line.to === "team" && [tag("team"), " "],
      bdi({}, line.text),
    );
  }

  return section(
    { class: "chat", "aria-label": "Chat" },
    ol({ ref: list, role: "log", tabIndex: 0, onScroll }, talk.lines.map(row)),
    talk.muted.length > 0 &&
      div(
        { class: "row muted" },
        talk.muted.map((name) => action(["Unmute ", bdi({}, name)], () => talk.mute(name, false), "small")),
      ),
    chosen && h(Remedies, { key: chosen, line: chosen, connection, talk, close: () => setChosen(undefined) }),
    connection.role === "player" && speaking(connection),
  );
}

/** @param {{line: CabinetView.ChatLine, connection: Connection, talk: Talk, close: () => void}} props */
function Remedies({ line, connection, talk, close }) {
  const { run, error } = useAction();
  const [reported, setReported] = useState(false);
  const report = () => run(() => host.report(connection.admission.ticket, line.id).then(() => setReported(true)));
  function mute() {
    talk.mute(line.name, true);
    close();
  }
  return div(
    { class: "remedies" },
    p(
      { role: "status" },
      reported ? "The admins have been sent this line." : [bdi({}, line.name), ": ", bdi({}, line.text)],
    ),
    notice(error),
    div(
      { class: "row" },
      action("Mute them", mute, "small"),
      action("Report", report, "small danger", { disabled: reported }),
      action("Close", close, "small"),
    ),
  );
}

/** @param {Connection} connection */
function speaking(connection) {
  const { audiences } = connection.chat;
  /** @param {HTMLFormElement} fields */
  function send(fields) {
    const field = /** @type {HTMLInputElement} */ (fields.elements.namedItem("text"));
    const to = audiences.find((audience) => audience === new FormData(fields).get("to"));
    if (field.value.trim()) connection.say(field.value, to);
    field.value = "";
    // A phone's keyboard stays up for the next line.
    field.focus();
  }
  return form(
    { onSubmit: submitting(send) },
    audiences.length > 1 &&
      select(
        { name: "to", "aria-label": "Say it to" },
        audiences.map((to) => option({ value: to }, to === "team" ? "Team" : "All")),
      ),
    input({
      name: "text",
      maxLength: MAX_CHAT_CHARACTERS,
      placeholder: "Say something",
      "aria-label": "Say something",
      autocomplete: "off",
      enterKeyHint: "send",
    }),
    button({ class: "button small primary", "data-repeats": true }, "Send"),
  );
}
