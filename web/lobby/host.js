/** The lobby's calls to the host, as this browser's player. */
import { hostFor } from "../ui/request.js";
import { asPlayer, roomKey, saveRoomKey } from "./guest.js";

/**
 * How somebody joins: kept, so that they can join the next match the same way.
 * @typedef {{name: string, options: import("../client/api.js").Options, team?: string, room?: string}} Entry `room` is where their party came from
 */

export const host = hostFor(asPlayer);

/** @param {string} gameType @param {boolean} bots */
export async function createRoom(gameType, bots) {
  const room = await host.createRoom(gameType, { bots });
  saveRoomKey(room.code, room.ownerKey);
  return room;
}

/** With the key that this browser has of the room. @param {string} code @param {string} method @param {string} path @param {unknown} [body] */
export function manageRoom(code, method, path, body) {
  return host.manageRoom(code, roomKey(code), method, path, body);
}
