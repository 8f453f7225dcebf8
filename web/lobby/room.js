import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAction, useLive } from "../ui/hooks.js";
import { action, masthead, notice } from "../ui/parts.js";
import { request } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { ResultCard } from "./cards.js";
import { roomKey } from "./guest.js";
import { join, manageRoom, placeOf, watch } from "./host.js";
import { Match } from "./match.js";
import { doorway } from "./public-pages.js";
import { WaitingRoom } from "./waiting-room.js";

/** @import { Room } from "../ui/api.js" */

const { main, p } = tags;
const MAX_NAME_CHARACTERS = 24;

/**
 * A private room through all its rounds: waiting, playing, the result, and waiting again.
 * @param {{lobby: import("./app.js").Lobby, code: string}} props
 */
export function RoomPage({ lobby, code }) {
  const { seat } = lobby;
  const place = placeOf("rooms", code);
  const route = `#/room/${code}`;
  const { room, refusal } = useRoom(place);
  const { run, error } = useAction();

  /** @param {import("./host.js").Entry} entry */
  const sit = async (entry) => lobby.sit({ route, admission: await join(place, entry), entry });
  const spectate = async () => lobby.sit({ route, admission: await watch(place) });

  // A rematch brings back whoever played the last round to its end.
  const superseded =
    seat?.outcome !== undefined && room?.state === "waiting" && room.matchId !== seat.admission.matchId;
  useEffect(() => {
    if (!superseded) return;
    const { entry } = seat;
    if (entry) void run(() => sit(underSameName(entry, seat.admission.name)).catch(standAndThrow));
    else lobby.stand();
  }, [superseded]);

  /** @param {unknown} failure */
  function standAndThrow(failure) {
    lobby.stand();
    throw failure;
  }

  const rematch = roomKey(code)
    ? h(Rematch, { code })
    : p({ class: "dim", role: "status" }, "Stay here: you are in if the room's creator calls a rematch.");
  const backToRoom = action("Back to the room", lobby.stand, "primary");

  const underWay = room?.state === "running" || (seat?.connection?.replica.phase ?? "waiting") !== "waiting";
  if (seat && !superseded && (underWay || seat.reason)) {
    const next = seat.outcome && room?.matchId === seat.admission.matchId ? rematch : backToRoom;
    return h(Match, { lobby, seat, place, error, next, leave: lobby.stand });
  }
  if (refusal) return doorway("No way in", notice(refusal));
  if (!room) return null;
  if (room.state === "ended") {
    const next = roomKey(code) ? rematch : p({ class: "dim" }, "You can join if the room's creator calls a rematch.");
    return main({ class: "page doorway" }, masthead(), h(ResultCard, { place, next, error }));
  }
  return h(WaitingRoom, { lobby, room, sit, spectate, rejoining: superseded, error });
}

/**
 * Namesakes race to rejoin, so each asks for the numbered name they had, unless it is too long to ask for.
 * @param {import("./host.js").Entry} entry @param {string} name
 */
function underSameName(entry, name) {
  return [...name].length <= MAX_NAME_CHARACTERS ? { ...entry, name } : entry;
}

/** @param {{code: string}} props */
function Rematch({ code }) {
  const { run, error } = useAction();
  return [action("Rematch", () => run(() => manageRoom(code, "POST", "/rematch")), "primary"), notice(error)];
}

/**
 * A refused WebSocket says nothing of why, so the room is asked for over HTTP first, and again after each drop.
 * @param {string} place
 * @returns {{room: Room | undefined, refusal: string}}
 */
function useRoom(place) {
  const [answer, setAnswer] = useState({ room: undefined, refusal: "" });
  const live = useLive(answer.room && `${place}/live`);
  useEffect(() => {
    if (answer.room && live.drops === 0) return;
    request("GET", place).then(
      (room) => setAnswer({ room, refusal: "" }),
      (problem) => (!answer.room || problem.status === 404) && setAnswer({ room: undefined, refusal: problem.message }),
    );
  }, [live.drops]);
  return { room: answer.room && (live.value ?? answer.room), refusal: answer.refusal };
}
