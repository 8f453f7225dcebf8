/** A room's settings: controls for its creator, and a list for everyone else. */
import { useRef } from "preact/hooks";
import { sentence } from "../client/problem.js";
import { isLongText } from "../sdk/field.js";
import { useAction } from "../ui/hooks.js";
import { action, notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { manageRoom } from "./host.js";
import { useOptions } from "./options.js";

/** @import { GameType, Option, Room } from "../client/api.js" */

const { dd, div, dl, dt, form, p } = tags;

/** @type {Option[]} */
const BOTS = [{ name: "bots", label: "Fill empty places with bots", codec: { type: "bool" }, default: true }];

/** The creator's settings, saved as they change, and the start. @param {{room: Room, game: GameType}} props */
export function Controls({ room, game }) {
  const options = useOptions(game.roomOptions, room.options);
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
  const rows = game.roomOptions.map((option) => [option.label, shownValue(option, room)]);
  if (game.bots) rows.push([BOTS[0].label, room.bots]);
  const words = (/** @type {unknown} */ value) =>
    typeof value === "boolean" ? (value ? "yes" : "no") : `${value}` || "none";
  return dl(
    { class: "fields settings" },
    ...rows.map(([label, value]) => div({ class: "field" }, dt({}, label), dd({}, words(value)))),
  );
}

/** A long text, such as a list of words, would fill the page and spoil the game. @param {Option} option @param {Room} room */
function shownValue({ name, codec, default: initial }, room) {
  const value = room.options[name] ?? initial;
  return isLongText(codec) && value ? "given" : value;
}
