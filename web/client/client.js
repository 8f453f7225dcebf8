import { openerOf } from "../sdk/websocket.js";
import { Host, placeOf } from "./host.js";
import { Match } from "./match.js";
import { untilAnswered } from "./patience.js";
import { Problem } from "./problem.js";
import { Room } from "./room.js";
import { drawSecret } from "./secret.js";

/** @import { Admission } from "../sdk/connection.js" */
/** @import { Store } from "../sdk/store.js" */
/** @import { Entry, RoomSettings } from "./api.js" */
/** @import * as Api from "./types.js" */

/**
 * What differs between a browser and Node.
 * @typedef {object} Platform
 * @property {typeof WebSocket} Socket
 * @property {(prefix: string) => {local: Store, session: Store}} stores what lasts on this device, and in this tab
 */

/**
 * One player of one host.
 * @implements {Api.Cabinet}
 */
export class Client {
  #host;
  #Socket;
  #session;

  /** @param {string | URL} url @param {Api.Identity} identity @param {Platform} platform */
  constructor(url, { token, secret }, { Socket, stores }) {
    if (!/^https?:\/\//i.test(String(url)))
      throw new TypeError(`the host's URL begins with http:// or https://, unlike "${url}"`);
    const guest = () => {
      if (!local.load("guest")) local.save("guest", drawSecret());
      return local.load("guest");
    };
    /** @returns {Promise<Record<string, string>>} */
    const identify = async () =>
      token === undefined
        ? { "Cabinet-Guest": secret ?? guest() }
        : { "Cabinet-Token": typeof token === "function" ? await token() : token };
    this.#host = new Host(url, identify);
    const { local, session } = stores(`cabinet:${this.#host.urlOf("")}:`);
    this.#Socket = Socket;
    this.#session = session;
  }

  gameTypes() {
    return this.call("GET", "api/game-types");
  }

  matches() {
    return this.call("GET", "api/matches");
  }

  /** @param {string} gameType @param {Entry} entry */
  async play(gameType, entry = {}) {
    return this.connect(await this.#host.join(placeOf("game-types", gameType), entry));
  }

  /** @param {string} gameType @param {Entry} entry @param {Api.QueueOptions} options */
  async playRanked(gameType, entry = {}, options = {}) {
    return this.connect(await this.#host.queue(gameType, entry, options));
  }

  /** @param {string} matchId */
  async watch(matchId) {
    return this.connect(await this.#host.watch(placeOf("matches", matchId)));
  }

  /** @param {string} gameType @param {RoomSettings} settings */
  async createRoom(gameType, settings = {}) {
    const { code, ownerKey } = await this.#host.createRoom(gameType, settings);
    return this.room(code, ownerKey);
  }

  /** @param {string} code @param {string} [ownerKey] */
  room(code, ownerKey) {
    const connect = (/** @type {Admission} */ admission, /** @type {string | undefined} */ place) =>
      this.#connect(admission, false, place);
    return new Room(code, ownerKey, this.#host, this.#Socket, connect);
  }

  /** @param {Admission} admission */
  connect(admission) {
    return this.#connect(admission, false);
  }

  async resume() {
    const seat = this.#session.load("seat");
    if (!seat) return undefined;
    return this.#connect(seat.admission, true, seat.place).catch((problem) => {
      if (problem.status !== 404 && problem.status !== 410) throw problem;
      this.#session.save("seat", null);
      return undefined;
    });
  }

  /** @param {string} ticket @returns {Promise<Api.Match>} */
  async rejoin(ticket) {
    const answer = await untilAnswered(() => this.#host.rejoin(ticket));
    if ("reason" in answer) throw new Problem(410, answer);
    return this.connect(answer);
  }

  openMatches() {
    return this.#host.openMatches();
  }

  /** @param {string} matchId */
  async returnTo(matchId) {
    const admission = await untilAnswered(() => this.#host.ownSeatIn(matchId));
    return admission && this.connect(admission);
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  call(method, path, body) {
    return this.#host.call(method, path, body);
  }

  /** @param {Admission} admission @param {boolean} used */
  #connect(admission, used, place = placeOf("matches", admission.matchId)) {
    return Match.connect(admission, used, {
      host: this.#host,
      place,
      openSocket: openerOf(this.#Socket),
      moveOn: (ticket) => this.rejoin(ticket),
      onTicket: (now, before) => {
        if (now) this.#session.save("seat", { admission: now, place });
        else if (this.#session.load("seat")?.admission.ticket === before.ticket) this.#session.save("seat", null);
      },
    });
  }
}
