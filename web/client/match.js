import { declared } from "../sdk/codec.js";
import { Connection } from "../sdk/connection.js";
import { Game } from "../sdk/game.js";
import { Changes } from "./changes.js";
import { Listeners } from "./listeners.js";
import { untilAnswered } from "./patience.js";
import { Problem } from "./problem.js";
import { explain, mustLandAnew } from "./reasons.js";

/** @import { Admission } from "../sdk/connection.js" */
/** @import { Host } from "./host.js" */
/** @import * as Api from "./types.js" */

/**
 * @typedef {object} Seating
 * @property {Host} host
 * @property {string} place where the result will be
 * @property {import("../sdk/connection.js").OpenSocket} openSocket
 * @property {(now: Admission | undefined, before: Admission) => void} onTicket told of each new one, and when the last is spent
 * @property {(ticket: string) => Promise<Api.Match>} moveOn
 * @property {(() => Promise<Api.Match>) | undefined} landAnew only for a seat of quick play
 */

/**
 * A seat or a spectator's place, with the world that it is sent.
 * @implements {Api.Match}
 */
export class Match extends Game {
  #connection;
  #seating;
  #changes = new Changes(this.world);
  #listeners = new Listeners();

  /**
   * Resolves once the world has begun to arrive.
   * @param {Admission} admission @param {boolean} used whether its ticket has been @param {Seating} seating
   */
  static async connect(admission, used, seating) {
    const { host, openSocket, onTicket } = seating;
    onTicket(admission, admission);
    const schema = await untilAnswered(() => host.request("GET", host.fileAt(admission.schemaUrl)));
    const rejoin = (/** @type {string} */ ticket) => host.rejoin(ticket);
    const connection = new Connection({
      admission,
      schema,
      rejoin,
      openSocket,
      resume: used,
      onChange: () => match.#changed(),
    });
    const match = new Match(connection, seating);
    await new Promise((settle) =>
      match.onState((state) => (state === "connected" || state === "closed") && settle(state)),
    );
    if (match.world.get("you")) return match;
    const { reason, message } = await match.ended;
    throw new Problem(410, { ...connection.parting, reason, detail: message });
  }

  /** @param {Connection} connection @param {Seating} seating */
  constructor(connection, seating) {
    super(connection);
    this.#connection = connection;
    this.#seating = seating;
    this.admission = connection.admission;
    this.state = connection.state;
    connection.subscribe((update) => {
      this.#changes.after(update);
      const events = update.events.length > 0 ? this.world.events.slice(-update.events.length) : [];
      for (const { name, value, entity } of events) this.#listeners.tell(`event ${name}`, value, entity);
    });
    /** @type {Promise<Api.Ending>} */
    this.ended = new Promise((settle) => this.onState((state) => state === "closed" && settle(this.#ending())));
  }

  get roundTripMs() {
    return this.#connection.roundTripMs;
  }

  /** @param {string | Function} component @param {Function} [listener] */
  onAdd(component, listener) {
    return this.#changes.listen("add", component, listener);
  }

  /** @param {string | Function} component @param {Function} [listener] */
  onChange(component, listener) {
    return this.#changes.listen("change", component, listener);
  }

  /** @param {string | Function} component @param {Function} [listener] */
  onRemove(component, listener) {
    return this.#changes.listen("remove", component, listener);
  }

  /** @param {string} name @param {Function} listener */
  onEvent(name, listener) {
    declared(this.schema, "events", name);
    const stop = this.#listeners.add(`event ${name}`, listener);
    for (const event of this.world.events) if (event.name === name) listener(event.value, event.entity);
    return stop;
  }

  get chat() {
    return this.#connection.chat.lines;
  }

  /** @param {(line: CabinetView.ChatLine) => void} listener */
  onChat(listener) {
    for (const line of this.chat) listener(line);
    return this.#connection.chat.onLine((line) => queueMicrotask(() => listener(line)));
  }

  /** @param {string} text @param {"everyone" | "team"} [to] */
  say(text, to) {
    this.#connection.say(text, to);
  }

  /** @param {CabinetView.ChatLine} line */
  report(line) {
    return this.#seating.host.report(this.admission.ticket, line.id);
  }

  /** @param {(state: Api.State) => void} listener */
  onState(listener) {
    return this.#listeners.add("state", listener);
  }

  /** @param {CabinetView.System[]} systems */
  async run(systems) {
    let timer = 0;
    /** @type {Promise<never>} */
    const failed = new Promise((_, fail) => {
      timer = setInterval(() => {
        try {
          this.frame(systems);
        } catch (error) {
          fail(error);
        }
      }, 1000 / this.schema.tickRate);
    });
    try {
      return await Promise.race([this.ended, failed]);
    } finally {
      clearInterval(timer);
    }
  }

  async result() {
    await this.ended;
    const { host, place } = this.#seating;
    const { stayId } = this.admission;
    return stayId ? host.resultOfStay(stayId) : untilAnswered(() => host.resultAt(place));
  }

  leave() {
    this.#connection.leave();
    return this.ended;
  }

  rest() {
    this.#connection.rest();
  }

  comeBack() {
    this.#connection.comeBack();
  }

  #changed() {
    const { admission, state } = this.#connection;
    const spent = state === "leaving" || state === "closed";
    this.#seating.onTicket(spent ? undefined : admission, this.admission);
    this.admission = admission;
    if (state === this.state) return;
    this.state = state;
    this.#listeners.tell("state", state);
  }

  /** @returns {Promise<Api.Ending>} */
  async #ending() {
    const { parting = { reason: "unknown" }, result } = this.#connection;
    const ending = { reason: parting.reason, message: explain(parting).text, place: result?.place ?? null };
    const { moveOn, landAnew } = this.#seating;
    const onward = parting.ticket ? moveOn(parting.ticket) : mustLandAnew(this.#connection) && landAnew?.();
    if (!onward) return ending;
    return onward.then(
      (next) => ({ ...ending, next }),
      (problem) => ({ reason: problem.reason ?? "unreachable", message: problem.message, place: null }),
    );
  }
}
