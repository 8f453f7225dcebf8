import { pause, untilAnswered } from "./patience.js";
import { Problem } from "./problem.js";

/** @import { Admission, Parting } from "../sdk/connection.js" */
/** @import { Entry, OpenMatch, Result, Room, RoomSettings, Wait } from "./api.js" */

/** @typedef {Record<string, string>} Headers */

export const WEBSOCKET = 2;
const TIMEOUT_MS = 10_000;
const QUEUE_EVERY_MS = 1000;
/** How often, and how far apart, to ask for what the host is about to have ready. */
const SOON = { tries: 25, everyMs: 400 };

/** The path of a game type, a match or a room. @param {"game-types" | "matches" | "rooms"} kind @param {string} id */
export function placeOf(kind, id) {
  return `api/${kind}/${encodeURIComponent(id)}`;
}

/** One player's calls to a host, by paths from its root, wherever a proxy has put that. Each rejects with a `Problem`. */
export class Host {
  #root;
  #identify;
  #onRefusal;

  /**
   * @param {string | URL} url
   * @param {() => Headers | Promise<Headers>} identify the header that says who is asking
   * @param {(problem: Problem) => void} [onRefusal]
   */
  constructor(url, identify, onRefusal) {
    this.#root = new URL(String(url).replace(/\/*$/, "/"));
    this.#identify = identify;
    this.#onRefusal = onRefusal;
  }

  /** @param {string} path */
  urlOf(path) {
    return new URL(path.replace(/^\/+/, ""), this.#root).href;
  }

  /** A game's file. The host names it under its public URL, which may not be the name by which it is reached. @param {string} url */
  fileAt(url) {
    return this.urlOf(url.replace(/^.*?\/(?=games\/[^/]+\/(schema|view)\/)/, ""));
  }

  /**
   * A call that does not say who is asking.
   * @param {string} method @param {string} path @param {unknown} [body] @param {Headers} [headers]
   * @returns {Promise<CabinetView.Value>} the answer's JSON
   */
  async request(method, path, body, headers) {
    const response = await this.#send(path, {
      method,
      headers: body === undefined ? headers : { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return this.#read(response);
  }

  /** The same as the player. @param {string} method @param {string} path @param {unknown} [body] @param {Headers} [headers] */
  async call(method, path, body, headers) {
    return this.request(method, path, body, { ...(await this.#identify()), ...headers });
  }

  /** A file's bytes, however long they take. @param {string} path @param {Headers} [headers] */
  async download(path, headers) {
    const response = await this.#send(path, { headers });
    if (!response.ok) await this.#read(response);
    return new Uint8Array(await response.arrayBuffer().catch(cutOff));
  }

  /** @param {string} place @param {Entry} entry @returns {Promise<Admission>} */
  join(place, { name, options, team }) {
    return this.call("POST", `${place}/join`, { name, options, team, protocol: WEBSOCKET });
  }

  /** A seat in a fresh match, after an endless one has gone. That may hold the player's saved data a moment longer. @param {string} gameType @param {Entry} entry */
  joinAnew(gameType, entry) {
    return soon(409, () => this.join(placeOf("game-types", gameType), entry));
  }

  /**
   * Waits in the ranked queue until it gives a seat, also across a restart.
   * @param {string} gameType @param {Entry} entry
   * @param {{signal?: AbortSignal, onWait?: (wait: Wait) => void, onTrouble?: (problem: Error) => void}} options
   * @returns {Promise<Admission>}
   */
  async queue(gameType, { name, options }, { signal, onWait, onTrouble }) {
    const path = `${placeOf("game-types", gameType)}/queue`;
    const ask = async () => {
      /** @type {Wait} */
      const wait = await this.call("POST", path, { name, options, protocol: WEBSOCKET });
      signal?.throwIfAborted();
      onWait?.(wait);
      return wait.ticket ? this.rejoin(wait.ticket) : undefined;
    };
    // A place that is not asked for lapses, so it does no harm if this is lost.
    const leave = () => void this.call("DELETE", path).catch(() => {});
    signal?.throwIfAborted();
    signal?.addEventListener("abort", leave);
    try {
      for (;;) {
        const answer = await untilAnswered(ask, { signal, onTrouble });
        if (answer && !("reason" in answer)) return answer;
        if (answer?.reason === "refused") throw new Problem(403, answer);
        await pause(QUEUE_EVERY_MS, signal);
      }
    } finally {
      signal?.removeEventListener("abort", leave);
    }
  }

  /** @param {string} place @returns {Promise<Admission>} */
  watch(place) {
    return this.call("POST", `${place}/watch`, {});
  }

  /** @param {string} code @param {string | undefined} ownerKey @returns {Promise<Admission>} */
  screen(code, ownerKey) {
    return this.call("POST", `${placeOf("rooms", code)}/screen`, {}, { "Cabinet-Room-Key": ownerKey ?? "" });
  }

  /** Tells the admins of a line of chat that this seat was shown. @param {string} ticket @param {number} line */
  async report(ticket, line) {
    await this.request("POST", "api/chat-reports", { ticket, line });
  }

  /** The ticket alone does it, so a token that has expired costs no seat. @param {string} ticket @returns {Promise<Admission | Parting>} */
  async rejoin(ticket) {
    try {
      return await this.request("POST", "api/rejoin", { ticket });
    } catch (error) {
      if (!(error instanceof Problem && (error.reason === "refused" || [404, 409, 410].includes(error.status))))
        throw error;
      return { reason: error.reason ?? "unknown", detail: error.detail, until: error.until, ticket: error.ticket };
    }
  }

  /** The started matches in which the player holds a seat. @returns {Promise<OpenMatch[]>} */
  async openMatches() {
    return (await this.call("GET", "api/me/open-matches")).items;
  }

  /** The player's seat in a match, which wakes if it sleeps. @param {string} matchId @returns {Promise<Admission | undefined>} */
  async ownSeatIn(matchId) {
    try {
      return await this.call("POST", `${placeOf("matches", matchId)}/rejoin`);
    } catch (error) {
      if (error instanceof Problem && [404, 410].includes(error.status)) return undefined;
      throw error;
    }
  }

  /** A token may have expired during the match, and most results need none. @param {string} place @returns {Promise<Result>} */
  resultAt(place) {
    return this.call("GET", `${place}/result`).catch((problem) => {
      if (problem.reason !== "bad-token") throw problem;
      return this.request("GET", `${place}/result`).catch(() => Promise.reject(problem));
    });
  }

  /** A stay is recorded a tick after its seat has gone. @param {string} stayId */
  resultOfStay(stayId) {
    return soon(404, () => this.resultAt(placeOf("matches", stayId)));
  }

  /** @param {string} gameType @param {RoomSettings} settings @returns {Promise<Room & {ownerKey: string}>} */
  createRoom(gameType, { options, bots }) {
    return this.call("POST", "api/rooms", { gameType, options, bots });
  }

  /**
   * A call that takes the room's key or, to change teams, a seat's holder.
   * @param {string} code @param {string | undefined} ownerKey @param {string} method @param {string} path @param {unknown} [body]
   * @returns {Promise<Room>}
   */
  manageRoom(code, ownerKey, method, path, body) {
    return this.call(method, placeOf("rooms", code) + path, body, { "Cabinet-Room-Key": ownerKey ?? "" });
  }

  /** @param {string} path @param {RequestInit} options */
  #send(path, options) {
    return fetch(this.urlOf(path), options).catch(cutOff);
  }

  /** @param {Response} response */
  async #read(response) {
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const answer = isJson ? await response.json().catch(cutOff) : undefined;
    if (response.ok) return answer;
    const problem = new Problem(response.status, answer ?? {}, Number(response.headers.get("Retry-After")));
    this.#onRefusal?.(problem);
    throw problem;
  }
}

/** @template T @param {number} notYet a status @param {() => Promise<T>} call */
async function soon(notYet, call) {
  for (let left = SOON.tries; ; left--) {
    try {
      return await untilAnswered(call);
    } catch (failure) {
      if (left === 1 || !(failure instanceof Problem) || failure.status !== notYet) throw failure;
      await pause(SOON.everyMs);
    }
  }
}

/** @returns {never} */
function cutOff() {
  throw new Problem(0, {});
}
