/** A room before its match, or seen from outside during it: the invitation, the players and the settings. */
import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { useAction } from "../ui/hooks.js";
import { action, masthead, notice, submitting, tag } from "../ui/parts.js";
import { creature, pixels, tint } from "../ui/pixels.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { howToPlay } from "./cards.js";
import { roomKey } from "./guest.js";
import { manageRoom, placeOf } from "./host.js";
import { JoinForm } from "./join-form.js";
import { useOptions } from "./options.js";

/** @import { GameType, Option, Room } from "../ui/api.js" */

const { bdi, button, dd, div, dl, dt, form, h1, h2, img, input, li, main, p, section, span, ul } = tags;

/** @type {Option[]} */
const BOTS = [{ name: "bots", label: "Fill empty places with bots", codec: { type: "bool" }, default: true }];

/**
 * @param {object} props
 * @param {import("./app.js").Lobby} props.lobby
 * @param {Room} props.room
 * @param {(entry: import("./host.js").Entry) => Promise<void>} props.sit
 * @param {() => Promise<void>} props.spectate
 * @param {boolean} props.rejoining
 * @param {string} props.error
 */
export function WaitingRoom({ lobby, room, sit, spectate, rejoining, error }) {
  const { seat } = lobby;
  const game = lobby.arcade?.gameTypes.find((each) => each.id === room.gameType);
  const waiting = room.state === "waiting";
  const owner = waiting && roomKey(room.code) !== undefined;
  const steps = useAction();

  const players = room.players.map(({ seat: number, name, connected }) => {
    const mine = !rejoining && number === seat?.number;
    const onClick = () => steps.run(() => manageRoom(room.code, "DELETE", `/players/${number}`));
    return li(
      { key: number },
      span({ class: "avatar", style: { color: tint(name) } }, creature(name)),
      bdi({}, name),
      mine && tag("you", "warm"),
      !connected && tag("away"),
      owner && !mine && button({ class: "button small", "aria-label": `Remove ${name}`, onClick }, "Remove"),
    );
  });

  const status = seat?.entry ? "You are in." : seat ? "You will watch." : "";
  return main(
    { class: "page room" },
    masthead(span({ class: "dim" }, `Room ${room.code}`, room.round > 1 && ` · round ${room.round}`)),
    notice((lobby.offline || seat?.connection?.state === "reconnecting") && "Connection lost. Trying again…"),
    div(
      { class: "columns" },
      section(
        { class: "panel company" },
        h1({}, pixels(game?.name ?? room.gameType)),
        !waiting && p({}, "The match is under way."),
        !seat && (waiting || game?.joinsMidMatch) && h(JoinForm, { game, verb: "Take a seat", onJoin: sit }),
        h2({}, pixels(game ? `Players ${players.length} of ${game.maxPlayers}` : "Players")),
        players.length > 0 ? ul({ class: "roster" }, players) : p({ class: "empty" }, "Nobody has taken a seat yet."),
        notice(steps.error || error),
        game && owner && h(Controls, { room, game }),
        waiting && !owner && p({ class: "dim", role: "status" }, `${status} The room's creator starts the match.`),
        game && !owner && summary(room, game),
        seat && action(seat.entry ? "Give up my seat" : "Stop watching", lobby.stand, "small"),
        !seat && room.matchId && action("Just watch", () => steps.run(spectate), "small"),
      ),
      div(
        { class: "stack" },
        h(Invitation, { room }),
        game?.howToPlay.length ? section({ class: "panel" }, howToPlay(game.howToPlay)) : null,
      ),
    ),
  );
}

/** @param {{room: Room}} props */
function Invitation({ room }) {
  const link = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  function copy() {
    link.current?.select();
    // The clipboard API is missing on plain http, and this works everywhere.
    setCopied(document.execCommand("copy"));
  }
  return section(
    { class: "panel invitation" },
    div(
      { class: "ticket" },
      div({}, p({}, "Room code"), p({ class: "code" }, pixels(room.code)), p({}, "Type it in the lobby, or scan.")),
      img({ src: urlOf(`${placeOf("rooms", room.code)}/qr.svg`), alt: "The room's link as a QR code" }),
    ),
    div(
      { class: "row" },
      input({ ref: link, readOnly: true, value: room.link, "aria-label": "The room's link" }),
      action(copied ? "Copied" : "Copy link", copy),
    ),
  );
}

/** The creator's settings, saved as they change, and the start. @param {{room: Room, game: GameType}} props */
function Controls({ room, game }) {
  const options = useOptions(game.roomOptions, room.options);
  const bots = useOptions(game.bots ? BOTS : [], { bots: room.bots });
  const saving = useRef(Promise.resolve());
  const [error, setError] = useState("");

  /** Each change waits for the one before, so that the last one made is the one that stays. @param {boolean} start */
  function submit(start) {
    const settings = { options: options.values(), ...bots.values() };
    saving.current = saving.current.then(async () => {
      try {
        await manageRoom(room.code, "PATCH", "", settings);
        if (start) await manageRoom(room.code, "POST", "/start");
        setError("");
      } catch (failure) {
        setError(/** @type {Error} */ (failure).message);
      }
    });
  }
  return form(
    {
      class: "fields settings",
      onChange: (/** @type {{currentTarget: HTMLFormElement}} */ event) =>
        event.currentTarget.reportValidity() && submit(false),
      // Enter in a setting must not start the match, so the start is a plain button.
      onSubmit: submitting(() => {}),
    },
    options.controls,
    bots.controls,
    notice(error),
    button(
      {
        class: "button primary start",
        type: "button",
        onClick: (/** @type {{currentTarget: HTMLButtonElement}} */ event) =>
          event.currentTarget.form?.reportValidity() && submit(true),
      },
      pixels("Start"),
    ),
  );
}

/** @param {Room} room @param {GameType} game */
function summary(room, game) {
  /** @type {import("../ui/api.js").Options} */
  const values = room.options;
  const rows = game.roomOptions.map((option) => [option.label, values[option.name] ?? option.default]);
  if (game.bots) rows.push([BOTS[0].label, room.bots]);
  const words = (/** @type {unknown} */ value) => (typeof value === "boolean" ? (value ? "yes" : "no") : `${value}`);
  return dl(
    { class: "fields settings" },
    ...rows.map(([label, value]) => div({ class: "field" }, dt({}, label), dd({}, words(value)))),
  );
}
