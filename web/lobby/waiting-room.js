/** A room before its match, or seen from outside during it: the invitation, the players and the settings. */
import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { placeOf } from "../client/host.js";
import { action, masthead, notice } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { howToPlay } from "./cards.js";
import { Chat, useChat } from "./chat.js";
import { roomKey } from "./guest.js";
import { JoinForm } from "./join-form.js";
import { outageNotice } from "./outage.js";
import { Controls, obstacle, settingsList } from "./room-settings.js";
import { Roster } from "./roster.js";

/** @import { Room } from "../client/api.js" */

const { a, div, h1, img, input, main, p, section, span } = tags;
const STARTED_BY_OWNER = "The room's creator starts the match.";
const STARTS_BY_ITSELF = "The match starts when all its players are here.";
const ASLEEP = "This match is asleep. It goes on when one of its players opens it.";

/**
 * @param {object} props
 * @param {import("./app.js").Lobby} props.lobby
 * @param {Room} props.room
 * @param {(entry: import("./host.js").Entry) => Promise<void>} props.sit
 * @param {() => void} props.leave
 * @param {import("./watching.js").Watching} props.watching
 * @param {boolean} props.asScreen
 * @param {boolean} props.rejoining
 * @param {string} props.error
 */
export function WaitingRoom({ lobby, room, sit, leave, watching, asScreen, rejoining, error }) {
  const { seat } = lobby;
  const talk = useChat(seat?.connection);
  const game = room.game ?? undefined;
  const waiting = room.state === "waiting";
  const owner = roomKey(room.code) !== undefined;
  const inCharge = owner && waiting && game;
  const status = seat?.entry
    ? "You are in."
    : asScreen
      ? "This is the room's shared screen."
      : watching.wanted
        ? "You will watch."
        : "";
  const circumstances = JSON.stringify([room.players.length, room.openTeams, room.removed, room.state]);
  const calledOff = room.arranged && !room.matchId;
  const mayJoin = !status && game && !calledOff && (waiting || (game.joinsMidMatch && !room.asleep));
  return main(
    { class: "page room" },
    masthead(span({ class: "dim" }, `Room ${room.code}`, room.round > 1 && ` · round ${room.round}`)),
    outageNotice(lobby),
    div(
      { class: "columns" },
      section(
        { class: "panel company" },
        h1({}, pixels(game?.name ?? room.gameType)),
        !waiting && p({ role: "status" }, room.asleep ? ASLEEP : "The match is under way."),
        mayJoin &&
          h(JoinForm, {
            game,
            verb: "Take a seat",
            teams: room.arranged ? [] : room.openTeams,
            circumstances,
            onJoin: sit,
          }),
        h(Roster, { room, owner, ownSeat: rejoining ? undefined : seat?.number }),
        notice(error),
        inCharge
          ? h(Controls, { room, game })
          : [
              obstacle(room),
              waiting &&
                !calledOff &&
                p({ class: "dim", role: "status" }, `${status} ${room.arranged ? STARTS_BY_ITSELF : STARTED_BY_OWNER}`),
              game && settingsList(room, game),
            ],
        status
          ? action(
              seat?.entry ? "Give up my seat" : asScreen ? "Stop being the screen" : "Stop watching",
              leave,
              "small",
            )
          : action("Just watch", watching.begin, "small"),
        !asScreen && screenLink(room),
      ),
      div(
        { class: "stack" },
        !room.arranged && h(Invitation, { room }),
        seat?.connection && talk.exists && h(Chat, { connection: seat.connection, talk }),
        game?.howToPlay.length ? section({ class: "panel" }, howToPlay(game.howToPlay)) : null,
      ),
    ),
  );
}

/** The same in short, beside a game that runs while the room waits. @param {{room: Room, seat: import("./seat.js").Seat, error: string}} props */
export function RoomSide({ room, seat, error }) {
  const { game } = room;
  const owner = roomKey(room.code) !== undefined;
  return [
    !room.arranged && h(Invitation, { room }),
    section(
      { class: "panel company" },
      h(Roster, { room, owner, ownSeat: seat.number }),
      notice(error),
      game &&
        (owner && room.state === "waiting" ? h(Controls, { room, game }) : [obstacle(room), settingsList(room, game)]),
      !seat.admission.screen && screenLink(room),
    ),
    game?.howToPlay.length ? section({ class: "panel" }, howToPlay(game.howToPlay)) : null,
  ];
}

/** @param {Room} room */
function screenLink({ code, game }) {
  return (
    game?.screens &&
    roomKey(code) &&
    a({ class: "button small", href: `#/screen/${code}` }, "Make this the shared screen")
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
    /^https?:\/\/(localhost|127\.|\[::1])/.test(room.link) &&
      p(
        { class: "dim" },
        "Only this computer can open this link. To let phones in, start the host with --host 0.0.0.0.",
      ),
    div(
      { class: "row" },
      input({ ref: link, readOnly: true, value: room.link, "aria-label": "The room's link" }),
      action(copied ? "Copied" : "Copy link", copy),
    ),
  );
}
