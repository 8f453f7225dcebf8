/** A room's settings: controls for its creator, and a list for everyone else. */
import { h } from "preact";
import { useRef } from "preact/hooks";
import { sentence } from "../client/problem.js";
import { useAction, useLoaded } from "../ui/hooks.js";
import { action, notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { manageRoom } from "./host.js";
import { useOptions } from "./options.js";

/** @import { GameType, Option, Options, Room } from "../client/api.js" */

const { dd, div, dl, dt, form, p } = tags;

/** @type {Option[]} */
const BOTS = [
  { name: "bots", label: "Fill empty places with bots", codec: { type: "bool" }, default: true, secret: false },
];

/** The creator's settings. Only a request with the room's key is told the secret ones. @param {{room: Room, game: GameType}} props */
export function Controls({ room, game }) {
  const { value: own, error } = useLoaded(() => manageRoom(room.code, "GET", ""), [room.code, game.version]);
  return own ? h(SettingsForm, { key: own.game?.version, room, game, initial: own.options }) : notice(error);
}

/** They are saved as they change. @param {{room: Room, game: GameType, initial: Options}} props */
function SettingsForm({ room, game, initial }) {
  const options = useOptions(game.roomOptions, initial);
  const bots = useOptions(game.bots ? BOTS : [], { bots: room.bots });
  const fields = useRef(/** @type {HTMLFormElement | null} */ (null));
  const saving = useRef(Promise.resolve());
  const { run, error } = useAction(room.obstacle);

  /** Each change waits for the one before, so that the last one made is the one that stays. @param {boolean} start */
  function submit(start) {
    if (!fields.current?.reportValidity()) return undefined;
    const settings = { options: options.values(), ...bots.values() };
    saving.current = saving.current.then(() =>
      run(async () => {
        await manageRoom(room.code, "PATCH", "", settings);
        if (start) await manageRoom(room.code, "POST", "/start");
      }),
    );
    return saving.current;
  }
  return form(
    // Enter in a setting must not start the match, so the start is a plain button.
    { class: "fields settings", ref: fields, onChange: () => submit(false), onSubmit: submitting(() => {}) },
    options.controls,
    bots.controls,
    notice(error),
    obstacle(room),
    action(pixels("Start"), () => submit(true), "primary start", { disabled: room.obstacle !== null }),
    room.players.length > 1 &&
      action("Play in public together", () => run(() => manageRoom(room.code, "POST", "/play-in-public"))),
  );
}

/** @param {Room} room */
export function obstacle(room) {
  return room.obstacle && p({ class: "obstacle", role: "status" }, sentence(room.obstacle));
}

/** @param {Room} room @param {GameType} game */
export function settingsList(room, game) {
  const rows = game.roomOptions
    .filter((option) => !option.secret)
    .map((option) => [option.label, room.options[option.name] ?? option.default]);
  if (game.bots) rows.push([BOTS[0].label, room.bots]);
  const words = (/** @type {unknown} */ value) =>
    typeof value === "boolean" ? (value ? "yes" : "no") : `${value}` || "none";
  return dl(
    { class: "fields settings" },
    ...rows.map(([label, value]) => div({ class: "field" }, dt({}, label), dd({}, words(value)))),
  );
}
