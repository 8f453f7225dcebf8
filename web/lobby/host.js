/** The lobby's calls to the host. A `place` is the path of a game type, a match or a room. */
import { Problem, request } from "../ui/request.js";
import { asGuest, roomKey, saveRoomKey } from "./guest.js";

/** @import { Admission } from "../sdk/connection.js" */
/** @import { OpenMatch, Options, Result, Room, Wait } from "../ui/api.js" */

/**
 * How somebody joins: kept, so that they can join the next match the same way.
 * @typedef {{name: string, options: Options, team?: string, room?: string}} Entry `room` is where their party came from
 */

const WEBSOCKET = 2;

/** @param {"game-types" | "matches" | "rooms"} kind @param {string} id */
export function placeOf(kind, id) {
  return `api/${kind}/${encodeURIComponent(id)}`;
}

/** @param {string} place @param {Entry} entry @returns {Promise<Admission>} */
export function join(place, { name, options, team }, asWhom = asGuest()) {
  return request("POST", `${place}/join`, { name, options, team, protocol: WEBSOCKET }, asWhom);
}

/** Takes or keeps a place in the ranked queue. @param {string} place @param {Entry} entry @returns {Promise<Wait>} */
export function queue(place, { name, options }) {
  return post(`${place}/queue`, { name, options, protocol: WEBSOCKET });
}

/** @param {string} place @returns {Promise<Admission>} */
export function watch(place) {
  return post(`${place}/watch`, {});
}

/** @param {string} ticket @returns {Promise<Admission | {reason: string, until?: string, ticket?: string}>} */
export async function rejoin(ticket) {
  try {
    return await post("api/rejoin", { ticket });
  } catch (error) {
    if (error instanceof Problem && [404, 409, 410].includes(error.status)) {
      return { reason: error.reason ?? "unknown", until: error.until, ticket: error.ticket };
    }
    throw error;
  }
}

/** The started matches in which this guest holds a seat. @returns {Promise<OpenMatch[]>} */
export async function openMatches() {
  return (await callAsPlayer("GET", "api/me/open-matches")).items;
}

/** This guest's seat in a match, which wakes if it sleeps. @param {string} matchId @returns {Promise<Admission | undefined>} */
export async function ownSeatIn(matchId) {
  try {
    return await post(`${placeOf("matches", matchId)}/rejoin`, undefined);
  } catch (error) {
    if (error instanceof Problem && [404, 410].includes(error.status)) return undefined;
    throw error;
  }
}

/** @param {string} place @returns {Promise<Result>} */
export function resultAt(place) {
  return callAsPlayer("GET", `${place}/result`);
}

/** @param {string} gameType @param {boolean} bots @returns {Promise<Room>} */
export async function createRoom(gameType, bots) {
  const room = await post("api/rooms", { gameType, bots });
  saveRoomKey(room.code, room.ownerKey);
  return room;
}

/**
 * A call that takes the room's key or, to change teams, a seat's holder.
 * @param {string} code @param {string} method @param {string} path @param {unknown} [body]
 */
export function manageRoom(code, method, path, body) {
  return request(method, placeOf("rooms", code) + path, body, {
    ...asGuest(),
    "Cabinet-Room-Key": roomKey(code) ?? "",
  });
}

/** A call as this browser's player. @param {string} method @param {string} path @param {unknown} [body] */
export function callAsPlayer(method, path, body) {
  return request(method, path, body, asGuest());
}

/** @param {string} path @param {unknown} body */
function post(path, body) {
  return callAsPlayer("POST", path, body);
}
