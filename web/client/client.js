import { openerOf } from "../sdk/websocket.js";
import { Host, placeOf, WEBSOCKET } from "./host.js";
import { Match } from "./match.js";
import { untilAnswered } from "./patience.js";
import { Problem } from "./problem.js";
import { Room } from "./room.js";
import { drawSecret } from "./secret.js";
import { holderOf } from "./token.js";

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
  #identify;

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
        : { "Cabinet-Token": await (typeof token === "function" ? token() : token) };
    this.#host = new Host(url, identify);
    const { local, session } = stores(`cabinet:${this.#host.urlOf("")}:`);
    this.#Socket = Socket;
    this.#session = session;
    this.#identify = identify;
  }

  gameTypes() {
    return this.call("GET", "api/game-types");
  }

  matches() {
    return this.call("GET", "api/matches");
  }

  /** @param {string} gameType @param {Entry} entry */
  async play(gameType, entry = {}) {
    return this.#connect(await this.#host.join(placeOf("game-types", gameType), entry), false, { entry });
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
      this.#connect(admission, false, { place });
    return new Room(code, ownerKey, this.#host, this.#Socket, connect);
  }

  /** @param {Admission} admission */
  async connect(admission) {
    if (typeof admission?.ticket !== "string")
      throw new TypeError("connect takes one admission: an object with a ticket");
    if (((admission.userId >> 16) & 0xff) !== WEBSOCKET)
      throw new TypeError(`connect takes an admission for protocol ${WEBSOCKET}, WebSocket`);
    return this.#connect(admission, false, { place: admission.room && placeOf("rooms", admission.room) });
  }

  async resume() {
    const seat = this.#session.load("seat");
    if (!seat || seat.holder !== (await this.#holder())) return undefined;
    return this.#connect(seat.admission, true, seat).catch((problem) => {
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
  async call(method, path, body) {
    if (typeof path !== "string") throw new TypeError('call takes a method and a path, as in call("GET", "api/me")');
    return this.#host.call(method, path, body);
  }

  /** Tells apart those who take turns in one tab. */
  async #holder() {
    const { "Cabinet-Token": token, "Cabinet-Guest": secret } = await this.#identify();
    return token === undefined ? secret : `site ${holderOf(token).sub}`;
  }

  /** @param {Admission} admission @param {boolean} used @param {{place?: string, entry?: Entry}} origin the entry is that of quick play
   * @returns {Promise<Api.Match>} */
  async #connect(admission, used, { place = placeOf("matches", admission.matchId), entry }) {
    const holder = await this.#holder();
    return Match.connect(admission, used, {
      host: this.#host,
      place,
      openSocket: openerOf(this.#Socket),
      moveOn: (ticket) => this.rejoin(ticket),
      landAnew:
        entry && (async () => this.#connect(await this.#host.joinAnew(admission.gameType, entry), false, { entry })),
      onTicket: (now, before) => {
        if (now) this.#session.save("seat", { admission: now, place, entry, holder });
        else if (this.#session.load("seat")?.admission.ticket === before.ticket) this.#session.save("seat", null);
      },
    });
  }
}
