/** A replay in its game's own view, with the controls of a video. */
import { h } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { Problem } from "../client/problem.js";
import { useLoaded } from "../ui/hooks.js";
import { action } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { download, urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { useStage } from "../ui/use-stage.js";
import { clock } from "./lines.js";
import { Playback } from "./playback.js";
import { parseReplay } from "./replay-file.js";

const { div, h2, input, option, p, section, select, span } = tags;
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** After a hidden tab or a stall, play goes on where it stopped. */
const LONGEST_FRAME_SECONDS = 0.25;
const REDRAW_MS = 200;

/** @typedef {{playback: Playback, viewUrl: string | null}} Loaded */
/** @typedef {{currentTarget: {value: string}}} Chosen */

/** @param {{path: string, headers?: Record<string, string>, follow?: number | null}} props */
export function Replay({ path, headers, follow }) {
  const { value: loaded, error, reload } = useLoaded((signal) => load(path, headers, follow, signal), []);

  return section(
    { class: "panel" },
    h2({}, pixels("Replay")),
    loaded ? h(Screen, loaded) : p({ class: "empty", role: "status" }, error || "Loading the replay…"),
    !loaded && error && div({}, action("Try again", reload, "small")),
  );
}

/**
 * @param {string} path @param {Record<string, string> | undefined} headers @param {number | null | undefined} follow
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
async function load(path, headers, follow, signal) {
  let bytes;
  try {
    bytes = await download(path, headers);
  } catch (failure) {
    if (!(failure instanceof Problem && failure.retryAfterSeconds) || signal.aborted) throw failure;
    const waitMs = failure.retryAfterSeconds * 1000 * (1 + Math.random());
    await new Promise((wake) => setTimeout(wake, waitMs));
    return load(path, headers, follow, signal);
  }
  const file = parseReplay(bytes);

  const { hash, view } = file.header;
  const viewUrl = view && urlOf(`games/${hash}/${view.split("/").map(encodeURIComponent).join("/")}`);
  const playback = new Playback(file);
  if (follow) void playback.follow(follow);
  return { playback, viewUrl };
}

/** @param {Loaded} props */
function Screen({ playback, viewUrl }) {
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  const toControls = () => root.current?.querySelector("button")?.focus();
  const { stage, holder, trouble } = useStage(playback, viewUrl, { leave: toControls, escape: toControls });
  const [large, setLarge] = useState(false);
  const [, count] = useReducer((/** @type {number} */ times) => times + 1, 0);
  const redraw = () => count(undefined);

  useLayoutEffect(() => {
    let before = performance.now();
    let frame = requestAnimationFrame(function run(now) {
      frame = requestAnimationFrame(run);
      void playback.advance(Math.max(0, Math.min(LONGEST_FRAME_SECONDS, (now - before) / 1000)));
      before = now;
    });
    const timer = setInterval(redraw, REDRAW_MS);
    return () => {
      cancelAnimationFrame(frame);
      clearInterval(timer);
    };
  }, []);

  function toggleSound() {
    if (stage) stage.muted = !stage.muted;
  }

  return div(
    { class: `replay ${large ? "large" : ""}`, ref: root },
    div({ class: "stage", ref: holder }),
    trouble,
    transport(playback, redraw),
    div(
      { class: "row" },
      pickers(playback, redraw),
      action(stage?.muted ? "Unmute" : "Mute", toggleSound, "small"),
      action(large ? "Shrink" : "Enlarge", () => setLarge(!large), "small"),
    ),
  );
}

/** @param {Playback} playback @param {() => void} redraw */
function transport(playback, redraw) {
  const { first, last, position, playing, schema } = playback;
  const time = `${clock((position - first) / schema.tickRate)} / ${clock((last - first) / schema.tickRate)}`;
  return div(
    { class: "row transport" },
    action(playing ? "Pause" : "Play", () => playback.run(!playing).then(redraw), "primary"),
    input({
      type: "range",
      min: first,
      max: last,
      value: Math.floor(position),
      "aria-label": "Position",
      "aria-valuetext": time,
      onInput: (/** @type {Chosen} */ { currentTarget }) => playback.seek(Number(currentTarget.value)).then(redraw),
    }),
    span({ class: "time" }, time),
  );
}

/** @param {Playback} playback @param {() => void} redraw */
function pickers(playback, redraw) {
  /** @param {(value: number) => Promise<void>} choose */
  const choosing = (choose) => (/** @type {Chosen} */ event) => choose(Number(event.currentTarget.value)).then(redraw);
  return [
    !playback.schema.features?.endless &&
      select(
        { class: "followed", "aria-label": "Player to follow", onChange: choosing((id) => playback.follow(id)) },
        playback.players.map(([id, { name }]) =>
          option({ key: id, value: id, selected: id === playback.followed }, name),
        ),
      ),
    select(
      { "aria-label": "Speed", onChange: choosing((speed) => playback.run(playback.playing, speed)) },
      SPEEDS.map((speed) => option({ value: speed, selected: speed === playback.speed }, `${speed}×`)),
    ),
  ];
}
