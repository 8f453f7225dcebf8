import { h, render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Chat, useChat } from "../lobby/chat.js";
import { useOptions } from "../lobby/options.js";
import { action, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { Standings } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { Inspector } from "./inspector.js";
import { Workbench } from "./workbench.js";

/** @import { Trial } from "./trial.js" */
/** @typedef {{currentTarget: HTMLInputElement}} Edit */

const { a, div, figcaption, figure, header, input, label, main, option, output, pre, select } = tags;

const bench = new Workbench();
const redraw = () => render(h(Page, {}), document.body);
addEventListener("pagehide", () => bench.trial?.close());
void bench.run(redraw);

function Page() {
  const { build, trial } = bench;
  const seats = trial?.seats ?? [];
  const error = build?.error ?? trial?.trouble;
  const views = seats.map((seat, i) => h(View, { key: seat.connection.admission.matchId + i, seat, first: i === 0 }));
  return main(
    { class: "dev" },
    h(Toolbar, {}),
    div(
      { class: "views", style: { "--columns": Math.ceil(Math.sqrt(seats.length)) || 1 } },
      views,
      div(
        { class: "overlay", key: "overlay" },
        notice(bench.problem),
        error && pre({ class: "notice", role: "alert" }, error),
        trial?.standings &&
          !error &&
          div(
            { class: "panel stack" },
            h(Standings, { standings: trial.standings }),
            action("Play again", () => bench.restart()),
          ),
      ),
    ),
    h(Inspector, {
      inspections: trial?.inspections ?? [],
      log: trial?.log ?? [],
      tickRate: seats[0]?.connection.schema.tickRate ?? 0,
      people: seats.length,
    }),
  );
}

function Toolbar() {
  const { build, game, trial, setup, conditions } = bench;
  const options = useOptions(game?.roomOptions ?? [], setup.options);
  /** @param {"pause" | "resume" | "step"} order */
  const give = (order) => () => trial?.order(order).then(redraw);
  const gameTypes = build?.gameTypes.map(({ id }) => id) ?? [];
  return header(
    { class: "toolbar" },
    a({ class: "logo", href: "../" }, pixels(game?.name ?? "Cabinet")),
    gameTypes.length > 1 && picker("Game", gameTypes, setup.gameType, (gameType) => bench.restart({ gameType })),
    trial?.isWaiting &&
      action(
        "Start",
        () => trial.begin().catch(({ message }) => Object.assign(trial, { fault: message })),
        "small primary",
      ),
    action("Restart", () => bench.restart(), "small"),
    action(trial?.paused ? "Resume" : "Pause", give(trial?.paused ? "resume" : "pause"), "small"),
    action("Step", give("step"), "small"),
    picker("Players", bench.peopleChoices, setup.people, (people) => bench.restart({ people: Number(people) })),
    label(
      {},
      "Bots",
      input({ type: "checkbox", checked: setup.bots, onChange: () => bench.restart({ bots: !setup.bots }) }),
    ),
    slider("Latency", 500, 10, conditions.latencyMs, " ms", (latencyMs) => Object.assign(conditions, { latencyMs })),
    slider("Loss", 50, 1, Math.round(conditions.loss * 100), "%", (percent) =>
      Object.assign(conditions, { loss: percent / 100 }),
    ),
    div({ onChange: () => bench.restart({ options: options.values() }) }, options.controls),
    game?.saves.map(savedField),
    build?.building && tag("building", "warm"),
  );
}

/** What every player begins with, as JSON. @param {{name: string, initial: unknown}} field */
function savedField({ name, initial }) {
  const { saved } = bench.setup;
  /** @param {Edit} event */
  function onChange({ currentTarget: field }) {
    try {
      bench.restart({ saved: { ...bench.setup.saved, [name]: JSON.parse(field.value) } });
      field.setCustomValidity("");
    } catch {
      field.setCustomValidity('Write it as JSON, such as 12, "gold" or [1, 2].');
      field.reportValidity();
    }
  }
  const defaultValue = JSON.stringify(name in saved ? saved[name] : initial);
  return label({ key: name }, `Saved ${name}`, input({ name: `saved-${name}`, size: 8, defaultValue, onChange }));
}

/** @param {{seat: Trial["seats"][number], first: boolean}} props */
function View({ seat, first }) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    holder.current?.append(seat.stage.frame);
    // Only if the keyboard is not in one of the page's own fields, whose change may be what restarted the match.
    if (first && !document.activeElement?.matches("input, select")) seat.stage.focus();
  }, [seat]);
  const talk = useChat(seat.connection);
  const { state, roundTripMs } = seat.connection;
  const link = state === "connected" ? `${Math.round(roundTripMs ?? 0)} ms` : state;
  const typing = document.activeElement === seat.stage.frame;
  return figure(
    { class: typing ? "typing" : "" },
    figcaption({}, `${seat.name} · ${link}`),
    div({ ref: holder }),
    talk.exists && h(Chat, { connection: seat.connection, talk }),
  );
}

/** @param {string} name @param {(string | number)[]} choices @param {string | number} value @param {(chosen: string) => void} choose */
function picker(name, choices, value, choose) {
  const onChange = (/** @type {Edit} */ event) => choose(event.currentTarget.value);
  return label(
    {},
    name,
    select(
      { name, value, onChange },
      choices.map((choice) => option({ value: choice }, choice)),
    ),
  );
}

/**
 * @param {string} name @param {number} max @param {number} step @param {number} value @param {string} unit
 * @param {(value: number) => void} set
 */
function slider(name, max, step, value, unit, set) {
  const onInput = (/** @type {Edit} */ event) => {
    set(event.currentTarget.valueAsNumber);
    redraw();
  };
  return label({}, name, input({ type: "range", name, min: 0, max, step, value, onInput }), output({}, value + unit));
}
