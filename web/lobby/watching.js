import { useEffect, useState } from "preact/hooks";
import { placeOf } from "../client/host.js";
import { isBusy, Problem } from "../client/problem.js";
import { useLoaded } from "../ui/hooks.js";
import { roomKey } from "./guest.js";
import { host } from "./host.js";

/** @typedef {{wanted: boolean, error: string, begin(): void, stop(): void}} Watching */

/**
 * Keeps a spectator of a room watching. A place belongs to one match and lasts a few seconds without a connection, so
 * another is taken after a rematch, a sleep or a long drop, as soon as there is a match to watch.
 * @param {import("./app.js").Lobby} lobby @param {string} route @param {import("../client/api.js").Room | undefined} room
 * @param {boolean} asScreen as the room's shared screen, which needs no match to be there
 * @returns {Watching}
 */
export function useWatching(lobby, route, room, asScreen) {
  const { seat } = lobby;
  const [wanted, setWanted] = useState(asScreen || (seat !== undefined && !seat.entry));
  const [refusal, setRefusal] = useState("");

  const roundIsOver = seat?.outcome !== undefined && room !== undefined && room.matchId !== seat.admission.matchId;
  const spent = wanted && !seat?.entry && (seat?.lapsed || seat?.reason === "asleep" || roundIsOver);
  useEffect(() => {
    if (spent) lobby.stand();
  }, [spent]);

  const open = wanted && !seat && room !== undefined && room.state !== "ended" && !room.asleep;
  const match = open && (asScreen ? room.round : room.matchId);
  const { error } = useLoaded(
    async (signal) => {
      if (!match) return;
      try {
        const admission = await (asScreen
          ? host.screen(room.code, roomKey(room.code))
          : host.watch(placeOf("rooms", room.code)));
        if (!signal.aborted) lobby.sit({ route, admission });
      } catch (problem) {
        if (!(problem instanceof Problem) || problem.unreachable || isBusy(problem)) throw problem;
        // The match has just gone, which the room is about to say.
        if (problem.status === 404) return;
        setRefusal(problem.message);
        setWanted(false);
      }
    },
    [match],
  );

  /** @param {boolean} next */
  const set = (next) => () => {
    setRefusal("");
    setWanted(next);
  };
  return { wanted, error: refusal || error, begin: set(true), stop: set(false) };
}
