import { Feed } from "./feed.js";
import { placeOf } from "./host.js";

/** @import { Admission } from "../sdk/connection.js" */
/** @import { Entry, RoomSettings, Room as RoomState } from "./api.js" */
/** @import { Host } from "./host.js" */
/** @import * as Api from "./types.js" */

/**
 * A private room, through all its matches.
 * @implements {Api.Room}
 */
export class Room {
  #host;
  #Socket;
  #connect;
  #place;

  /**
   * @param {string} code @param {string | undefined} ownerKey @param {Host} host @param {typeof WebSocket} Socket
   * @param {(admission: Admission, place?: string) => Promise<Api.Match>} connect
   */
  constructor(code, ownerKey, host, Socket, connect) {
    this.code = code;
    this.ownerKey = ownerKey;
    this.#host = host;
    this.#Socket = Socket;
    this.#connect = connect;
    this.#place = placeOf("rooms", code);
  }

  /** @param {Entry} entry */
  async join(entry) {
    return this.#connect(await this.#host.join(this.#place, entry));
  }

  /** Only its players are given a private match's result under its ID. */
  async watch() {
    return this.#connect(await this.#host.watch(this.#place), this.#place);
  }

  async screen() {
    return this.#connect(await this.#host.screen(this.code, this.ownerKey), this.#place);
  }

  /** @returns {Promise<RoomState>} */
  read() {
    return this.#manage("GET", "");
  }

  /** @param {(room: RoomState) => void} listener */
  onChange(listener) {
    const feed = new Feed(this.#Socket, this.#host.urlOf(`${this.#place}/live`), listener);
    return () => feed.close();
  }

  /** @param {RoomSettings} settings */
  configure(settings) {
    return this.#manage("PATCH", "", settings);
  }

  /** @param {number} seat @param {string} team */
  move(seat, team) {
    return this.#manage("PATCH", `/players/${seat}`, { team });
  }

  /** @param {number} seat */
  remove(seat) {
    return this.#manage("DELETE", `/players/${seat}`);
  }

  start() {
    return this.#manage("POST", "/start");
  }

  rematch() {
    return this.#manage("POST", "/rematch");
  }

  playInPublic() {
    return this.#manage("POST", "/play-in-public");
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  #manage(method, path, body) {
    return this.#host.manageRoom(this.code, this.ownerKey, method, path, body);
  }
}
