import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { action, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { useStage } from "../ui/use-stage.js";
import { FillingCard, LostCard, ResultCard } from "./cards.js";

/** @import { Connection } from "../sdk/connection.js" */

const { button, div, header, main, option, p, select, span } = tags;

/**
 * @typedef {object} MatchProps
 * @property {import("./app.js").Lobby} lobby
 * @property {import("./seat.js").Seat} seat
 * @property {string} place where the result will be
 * @property {import("preact").ComponentChildren} next what to offer when the match is over
 * @property {string} error why the last offer failed
 * @property {() => void} [playAgain]
 * @property {() => void} [leave] by default, to the lobby
 */

/**
 * The whole window: a game's view, a bar above it, and a card over it before and after play.
 * @param {MatchProps} props
 */
export function Match(props) {
  // A new seat needs a new frame.
  return h(SeatedMatch, { ...props, key: props.seat.admission.matchId + props.seat.number });
}

/** @param {MatchProps} props */
function SeatedMatch({ lobby, seat, place, next, error, playAgain, leave = toLobby }) {
  const { connection, outcome, reason } = seat;
  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  const { stage, holder, trouble } = useStage(connection, seat.viewUrl, {
    leave,
    playAgain,
    escape: () => bar.current?.focus(),
  });
  const game = lobby.arcade?.gameTypes.find((each) => each.id === seat.admission.gameType);

  let card = null;
  if (outcome) card = h(ResultCard, { seat, outcome, place, next, error });
  else if (reason && !seat.lapsed) card = h(LostCard, { seat, next, error });
  else if (reason || !connection?.replica.get("match"))
    card = p({ class: "connecting", role: "status" }, pixels("Connecting"));
  else if (connection.replica.phase === "waiting") card = h(FillingCard, { connection, game });

  const playing = card === null;
  useEffect(() => {
    if (playing) stage?.focus();
  }, [playing, stage]);

  function toggleSound() {
    if (stage) stage.muted = !stage.muted;
  }

  /** A click beside the game takes the keyboard, which only an open list needs. @param {MouseEvent} click */
  function giveKeyboardBack({ detail, target }) {
    if (playing && detail > 0 && !(target instanceof HTMLSelectElement)) stage?.focus();
  }

  return main(
    { class: "match", "data-state": connection?.state, onClick: giveKeyboardBack },
    header(
      {
        class: "bar",
        ref: bar,
        tabIndex: -1,
        onKeyDown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && stage?.focus(),
      },
      action("Leave", leave, "small"),
      span({ class: "title" }, pixels(connection?.schema.name ?? "")),
      connection?.role === "spectator" ? followPicker(connection) : span({ class: "who" }, seat.admission.name),
      action(stage?.muted ? "Unmute" : "Mute", toggleSound, "small"),
    ),
    div(
      { class: "arena" },
      div({ class: "stage", ref: holder, inert: !playing }),
      card && div({ class: `veil ${outcome ? "after" : ""}` }, card),
      div(
        { class: "banners" },
        notice(seat.reconnecting && "Connection lost. Getting your seat back…"),
        trouble,
        notice(playing && error),
        playing && p({ class: "keyboard-hint" }, "Press Escape to give the keyboard back to the game."),
      ),
    ),
  );
}

function toLobby() {
  location.hash = "#/";
}

/** @param {Connection} connection */
function followPicker(connection) {
  const { me } = connection.replica;
  const players = connection.replica.players.filter((player) => player.get("player").status !== "left");
  /** @param {string} label @param {string} arrow @param {number} step */
  const stepper = (label, arrow, step) => {
    const onClick = () => {
      const other = players.at((players.findIndex((player) => player.id === me?.id) + step) % players.length);
      if (other) connection.follow(other.id);
    };
    return button({ class: "button small arrow", "aria-label": label, "data-repeats": true, onClick }, pixels(arrow));
  };
  const choices = players.map((player) => {
    const { name, status } = player.get("player");
    return option({ key: player.id, value: player.id }, status === "bot" ? `${name} (bot)` : name);
  });
  const onChange = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) =>
    connection.follow(Number(currentTarget.value));
  return div(
    { class: "follow" },
    span({ class: "wide-only" }, tag("watching", "good")),
    stepper("Follow the previous player", "◀", -1),
    select({ "aria-label": "Player to follow", value: me?.id, onChange }, choices),
    stepper("Follow the next player", "▶", 1),
  );
}
