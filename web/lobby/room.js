import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { placeOf } from "../client/host.js";
import { Problem } from "../client/problem.js";
import { useAction, useLive, useLoaded } from "../ui/hooks.js";
import { action, masthead, notice } from "../ui/parts.js";
import { request } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { ResultCard } from "./cards.js";
import { roomKey, savedName } from "./guest.js";
import { reclaim, seatFor, useReclaim } from "./held-seats.js";
import { manageRoom } from "./host.js";
import { Match } from "./match.js";
import { waitingPage } from "./public-pages.js";
import { RoomSide, WaitingRoom } from "./waiting-room.js";
import { useWatching } from "./watching.js";

/** @import { Room } from "../client/api.js" */

const { main, p } = tags;
const MAX_NAME_CHARACTERS = 24;

/**
 * A private room through all its rounds: waiting, playing, the result, and waiting again.
 * @param {{lobby: import("./app.js").Lobby, code: string, asScreen: boolean}} props
 */
export function RoomPage({ lobby, code, asScreen }) {
  const { seat } = lobby;
  const place = placeOf("rooms", code);
  const route = `#/${asScreen ? "screen" : "room"}/${code}`;
  const { room, absence } = useRoom(place);
  const reclaiming = useReclaim(lobby, route, room?.state === "running");
  const watching = useWatching(lobby, route, room, asScreen);
  const { run, error } = useAction(room?.state === "running");

  /** @param {import("./host.js").Entry} entry */
  async function sit(entry) {
    lobby.sit(await seatFor(route, place, entry));
    watching.stop();
  }

  /** @param {import("./host.js").Entry} entry */
  async function playHere(entry) {
    lobby.sit((await reclaim(route)) ?? (await seatFor(route, place, entry)));
  }

  function leave() {
    watching.stop();
    lobby.stand();
    if (asScreen) location.hash = `#/room/${code}`;
  }

  // A tab that rests does not hear of its match's end.
  const missedTheEnd = seat?.resting && room && (room.state !== "running" || room.matchId !== seat.admission.matchId);
  useEffect(() => {
    if (missedTheEnd) lobby.walkAway();
  }, [missedTheEnd]);

  const onward = seat?.reason ? seat.onward : undefined;
  useEffect(() => {
    if (!onward || !seat?.entry) return;
    const { name, options } = seat.entry;
    lobby.sit({ route: `#/play/${onward.gameType}`, admission: onward, entry: { name, options, room: code } });
  }, [onward]);

  // A rematch brings back whoever played the last round and is looking at its result, with or without their old seat.
  const entry = seat?.entry;
  const [played, setPlayed] = useState(/** @type {import("./host.js").Entry | undefined} */ (undefined));
  const superseded =
    seat?.outcome !== undefined && room?.state === "waiting" && room.matchId !== seat.admission.matchId;
  const returning = superseded
    ? entry && underSameName(entry, seat.admission.name)
    : room?.state === "waiting" && played;
  useEffect(() => {
    if (!returning) return;
    setPlayed(undefined);
    void run(() => sit(returning).catch(leaveAndThrow));
  }, [Boolean(returning)]);

  /** @param {import("../client/api.js").Standing} mine */
  const onMine = ({ name, team }) =>
    setPlayed(underSameName({ name: savedName(), options: {}, team: team ?? undefined }, name));

  /** @param {unknown} failure */
  function leaveAndThrow(failure) {
    leave();
    throw failure;
  }

  /** @param {string} promise */
  const rematch = (promise) =>
    room?.arranged
      ? null
      : roomKey(code)
        ? h(Rematch, { code })
        : p({ class: "dim", role: "status" }, `${promise} if the room's creator calls a rematch.`);
  const staying = watching.wanted
    ? "Stay here: you will watch"
    : seat || played
      ? "Stay here: you are in"
      : "You can join";

  const underWay = room?.state === "running" || (seat?.connection?.replica.phase ?? "waiting") !== "waiting";
  const runsAlready = seat?.connection?.schema.features?.runsWhileWaiting;
  if (seat && !superseded && (underWay || runsAlready || seat.reason)) {
    /** @type {import("preact").ComponentChildren} */
    let next = action("Back to the room", leave, "primary");
    const isOver = seat.outcome && (room?.state === "ended" || !seat.admission.stayId);
    if (isOver && room?.matchId === seat.admission.matchId) next = rematch(staying);
    else if (entry && seat.reason === "replaced")
      next = action("Play here", () => run(() => playHere(entry)), "primary");
    const side = room && (!underWay || asScreen) ? { code, panel: h(RoomSide, { room, seat, error }) } : undefined;
    return h(Match, { lobby, seat, game: room?.game ?? undefined, place, error, next, leave, room: side });
  }
  if (!room) return waitingPage(absence);
  if (reclaiming.pending) return waitingPage(reclaiming);
  if (room.state === "ended") {
    return main(
      { class: "page doorway" },
      masthead(),
      h(ResultCard, { place, next: rematch(staying), error, onMine: asScreen ? undefined : onMine }),
    );
  }
  return h(WaitingRoom, {
    lobby,
    room,
    sit,
    leave,
    watching,
    asScreen,
    rejoining: superseded,
    error: error || watching.error,
  });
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
 * @returns {{room: Room | undefined, absence: {error: string, retrying: boolean}}}
 */
function useRoom(place) {
  const { value: asked, error, retrying, reload } = useLoaded(() => request("GET", place).catch(goneIfUnknown), []);
  const exists = asked && !(asked instanceof Problem);
  const live = useLive(exists ? `${place}/live` : undefined);
  useEffect(() => {
    if (live.drops > 0) reload();
  }, [live.drops]);
  return { room: exists ? (live.value ?? asked) : undefined, absence: { error: asked?.message ?? error, retrying } };
}

/** Any other failure leaves the room as it was last seen. @param {Problem} problem */
function goneIfUnknown(problem) {
  if (problem.status !== 404) throw problem;
  return problem;
}
