import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { action, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { useStage } from "../ui/use-stage.js";
import { FillingCard, fillingNote, LostCard, ResultCard } from "./cards.js";
import { Chat, useChat } from "./chat.js";
import { outageNotice } from "./outage.js";
import { GiveUpCard, RestingCard, standstill } from "./pauses.js";
import { useRest } from "./resting.js";

/** @import { Connection } from "../sdk/connection.js" */

const { aside, button, div, header, main, option, p, select, span } = tags;

/**
 * @typedef {object} MatchProps
 * @property {import("./app.js").Lobby} lobby
 * @property {import("./seat.js").Seat} seat
 * @property {import("../client/api.js").GameType} [game] as this match plays it
 * @property {string} place where the result will be
 * @property {import("preact").ComponentChildren} next what to offer when the match is over
 * @property {string} error why the last offer failed
 * @property {() => void} [playAgain]
 * @property {() => void} [leave] what follows giving up the seat; by default, the lobby
 * @property {{code: string, panel: import("preact").ComponentChildren}} [room] shown beside a game that runs while its room waits, and later on request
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
function SeatedMatch({ lobby, seat, game, place, next, error, playAgain, room, leave = toLobby }) {
  const { connection, outcome, reason } = seat;
  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  const [givingUp, setGivingUp] = useState(false);
  const touched = useRest(seat);
  const talk = useChat(connection);
  const [chatOpen, showChat] = useState(false);
  const [roomOpen, showRoom] = useState(false);
  const lastRead = useRef(/** @type {CabinetView.ChatLine | undefined} */ (undefined));
  if (chatOpen) lastRead.current = talk.lines.at(-1);
  const unread = talk.lines.filter(({ id }) => id > (lastRead.current?.id ?? 0)).length;
  const { stage, holder, trouble } = useStage(connection, seat.viewUrl, {
    leave: goAway,
    playAgain,
    touched,
    showChat,
    escape: () => bar.current?.focus(),
  });
  useLayoutEffect(() => game && seat.learn(game), [seat, game]);

  function goAway() {
    if (seat.kept) toLobby();
    else if (seat.ranked) setGivingUp(true);
    else if (seat.staying) seat.connection?.leave();
    else leave();
  }

  function giveUp() {
    lobby.stand();
    leave();
  }

  const waiting = connection?.replica.phase === "waiting";
  let card = null;
  if (seat.landsAnew && !error) card = p({ class: "connecting", role: "status" }, pixels("Finding a fresh match"));
  else if (outcome) card = h(ResultCard, { seat, outcome, place, next, error });
  else if (reason && !seat.lapsed) card = h(LostCard, { seat, next, error });
  else if (seat.resting) card = h(RestingCard, { seat });
  else if (givingUp && (seat.kept || seat.ranked))
    card = h(GiveUpCard, { seat, giveUp, stay: () => setGivingUp(false) });
  else if (reason || !connection?.replica.get("match"))
    card = p({ class: "connecting", role: "status" }, pixels("Connecting"));
  else if (waiting && !connection.schema.features?.runsWhileWaiting) card = h(FillingCard, { connection, game });

  const playing = card === null;
  useEffect(() => {
    if (playing) stage?.focus();
  }, [playing, stage]);

  function toggleSound() {
    if (stage) stage.muted = !stage.muted;
  }

  /** A click beside the game takes the keyboard, which only an open list and the panels need. @param {MouseEvent} click */
  function giveKeyboardBack({ detail, target }) {
    if (playing && detail > 0 && !(target instanceof Element && target.closest("select, .chat, .room-side")))
      stage?.focus();
  }

  return main(
    {
      class: "match",
      "data-state": connection?.state,
      "data-role": connection?.role,
      "data-waiting": waiting || undefined,
      onClick: giveKeyboardBack,
    },
    header(
      {
        class: "bar",
        ref: bar,
        tabIndex: -1,
        onKeyDown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && stage?.focus(),
      },
      action(seat.kept ? "Lobby" : "Leave", goAway, "small"),
      span({ class: "title" }, pixels(connection?.schema.name ?? "")),
      connection?.role === "spectator"
        ? followPicker(connection)
        : playing && waiting && !room
          ? fillingNote(connection, game)
          : span({ class: "who" }, seat.admission.screen ? "Shared screen" : seat.admission.name),
      seat.kept && action("Give up", () => setGivingUp(true), "small give-up", { disabled: seat.resting }),
      room &&
        action([span({ class: "wide-only" }, "Room\u00a0"), room.code], () => showRoom(!roomOpen), "small room-door", {
          "aria-expanded": roomOpen,
          "aria-label": "Room",
        }),
      talk.exists &&
        action(["Chat", unread > 0 && span({ class: "unread" }, unread)], () => showChat(!chatOpen), "small", {
          "aria-expanded": chatOpen,
          "aria-label": "Chat",
        }),
      action(stage?.muted ? "Unmute" : "Mute", toggleSound, "small"),
    ),
    div(
      { class: "arena" },
      div({ class: "stage", ref: holder, inert: !playing }),
      playing && connection && standstill(connection),
      card && div({ class: `veil ${outcome ? "after" : ""}` }, card),
      div(
        { class: "banners" },
        outageNotice(lobby),
        trouble,
        notice(playing && !room && error),
        playing && p({ class: "keyboard-hint" }, "Press Escape to give the keyboard back to the game."),
      ),
    ),
    room &&
      playing &&
      aside({ key: `room ${waiting}`, class: `room-side stack ${roomOpen ? "open" : ""}` }, room.panel),
    connection && talk.exists && chatOpen && !outcome && !reason && h(Chat, { key: "chat", connection, talk }),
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
