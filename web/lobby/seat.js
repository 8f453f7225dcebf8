import { Problem } from "../client/problem.js";
import { mustLandAnew } from "../client/reasons.js";
import { Connection } from "../sdk/connection.js";
import { session } from "../sdk/saved.js";
import { hostIsBack, request } from "../ui/request.js";
import { heldSeat, noteGone, noteHeld } from "./held-seats.js";
import { host } from "./host.js";

/** @import { Admission } from "../sdk/connection.js" */
/** @import { Entry } from "./host.js" */

/**
 * @typedef {object} Visit
 * @property {string} route the page that shows the seat
 * @property {Admission} admission
 * @property {Entry} [entry] absent for a spectator
 * @property {boolean} [sleeps] whether the match sleeps while everyone is away, once that is known
 */

const SHOWN_COMPONENTS = ["match", "you", "player"];
const LAPSES = ["lapsed", "timed-out", "expired", "unknown", "unreachable"];
const STAY_ENDINGS = ["left", "timed-out"];
const OUTCOMES = ["finished", "crashed", "stopped", "interrupted"];

/** This tab's place in a match. It is kept in the tab's storage, so that a reload resumes it. */
export class Seat {
  /** Undefined until the schema has loaded. @type {Connection | undefined} */
  connection;
  /** The seat that its party has been moved to. @type {Admission | undefined} */
  onward;
  #onChange;
  #waitsForSchema = false;
  #unanswered = false;
  /** The player asked for the seat just now, so it may be taken from another tab. */
  #wanted;
  #sleeps;
  /** @type {string | undefined} */
  #reason;

  /** @param {() => void} onChange */
  static resume(onChange) {
    const visit = session.load("seat");
    return visit ? new Seat(visit, onChange, true) : undefined;
  }

  /** @param {Visit} visit @param {() => void} onChange called when anything that the page shows may have changed */
  constructor({ route, admission, entry, sleeps }, onChange, resume = false) {
    this.route = route;
    this.admission = admission;
    this.entry = entry;
    this.#sleeps = sleeps;
    this.#wanted = resume;
    this.#onChange = onChange;
    if (entry && !resume) noteHeld(this.#visit);
    this.#changed();
    void this.#connect(resume);
  }

  /** Why the seat is gone, once it is. */
  get reason() {
    return this.#reason ?? this.connection?.reason;
  }

  /** How the match ended, once it has. */
  get outcome() {
    const stayed = this.#stayBegan && STAY_ENDINGS.includes(this.connection?.reason ?? "");
    if (stayed || this.reason === "renewed") return "finished";
    return this.connection?.result?.outcome ?? OUTCOMES.find((outcome) => outcome === this.reason);
  }

  /** Whether it is in an endless match, where leaving gives a result. */
  get staying() {
    return this.#open && this.#stayBegan && this.connection?.state === "connected";
  }

  /** Whether its public, endless match has gone, so that its player belongs in a fresh one. */
  get landsAnew() {
    return !this.route.startsWith("#/room/") && this.connection !== undefined && mustLandAnew(this.connection);
  }

  get #stayBegan() {
    return this.admission.stayId !== undefined && (this.connection?.replica.phase ?? "waiting") !== "waiting";
  }

  /** Whether this is a spectator whose place ran out, and who loses nothing by asking for another. */
  get lapsed() {
    return !this.entry && LAPSES.includes(this.reason ?? "");
  }

  get reconnecting() {
    return this.hostIsAway || (this.#open && this.connection?.state === "reconnecting");
  }

  /** Whether the seat has been asked for, and the host did not answer or was not ready. */
  get hostIsAway() {
    return this.#open && !this.resting && (this.#waitsForSchema || this.#unanswered);
  }

  get resting() {
    return this.#open && this.connection?.state === "resting";
  }

  /** Whether the host keeps this seat for as long as its player is away. */
  get kept() {
    return this.#sleeps === true && this.#inPlay;
  }

  /** Whether it is in a ranked match that has begun. */
  get ranked() {
    return this.route.startsWith("#/ranked/") && this.#inPlay;
  }

  /** @param {import("../client/api.js").GameType} game as this match plays it */
  learn(game) {
    const sleeps = typeof game.sleepsForSeconds === "number";
    if (sleeps === this.#sleeps) return;
    this.#sleeps = sleeps;
    this.#changed();
  }

  get viewUrl() {
    return this.admission.viewUrl && host.fileAt(this.admission.viewUrl);
  }

  get number() {
    return this.admission.userId & 0xff;
  }

  giveUp() {
    this.#part("left");
  }

  /** For when the tab turns to something else. A goodbye cannot be undone, so there is none if the match may sleep. */
  walkAway() {
    this.#part(this.#sleeps !== false && this.#inPlay ? "away" : "left");
  }

  comeBack() {
    this.#wanted = true;
    this.connection?.comeBack();
  }

  get #open() {
    return !this.reason && !this.outcome;
  }

  get #inPlay() {
    return this.#open && this.entry !== undefined && this.connection?.replica.get("match")?.phase !== "waiting";
  }

  get #parted() {
    return this.#reason === "left" || this.#reason === "away";
  }

  /** @param {"left" | "away"} reason */
  #part(reason) {
    if (this.#parted) return;
    this.#reason = reason;
    session.save("seat", null);
    if (this.connection?.reason !== "replaced") noteGone(this.admission.ticket);
    if (reason === "left") this.connection?.leave();
    else this.connection?.rest();
  }

  /** @param {boolean} resume */
  async #connect(resume) {
    const schema = await this.#loadSchema();
    if (schema && this.#reason !== "away") {
      const { admission } = this;
      const askAgain = (/** @type {string} */ ticket) => this.#rejoin(ticket);
      this.connection = new Connection({
        admission,
        schema,
        rejoin: askAgain,
        resume,
        onChange: () => this.#changed(),
      });
      this.connection.subscribe(({ records, events }) => {
        const shown = records.some((record) => SHOWN_COMPONENTS.includes(record.component));
        if (events.some((event) => event.name === "result")) this.#changed();
        else if (shown) this.#onChange();
      });
      if (this.#reason === "left") this.connection.leave();
    }
    this.#changed();
  }

  /** The seat is held all the while, so only a host that has never heard of the game is a reason to give up. */
  async #loadSchema() {
    for (;;) {
      try {
        const schema = await request("GET", host.fileAt(this.admission.schemaUrl));
        this.#waitsForSchema = false;
        return schema;
      } catch (problem) {
        if (problem instanceof Problem && problem.status === 404) this.#reason ??= "unknown";
        if (this.#reason) return undefined;
        this.#waitsForSchema = true;
        this.#onChange();
        await hostIsBack();
      }
    }
  }

  /** @param {string} ticket */
  async #rejoin(ticket) {
    let answered = false;
    try {
      const answer = await this.#ask(ticket);
      answered = true;
      this.#wanted = false;
      return answer;
    } finally {
      this.#unanswered = !answered;
      this.#onChange();
    }
  }

  /** @param {string} ticket */
  async #ask(ticket) {
    const answer = await host.rejoin(ticket);
    if (!("reason" in answer)) return answer;
    const onward = answer.ticket && (await host.rejoin(answer.ticket));
    if (onward && !("reason" in onward)) this.onward = onward;
    const own =
      answer.reason === "unknown" && this.#wanted && this.kept && (await host.ownSeatIn(this.admission.matchId));
    if (own) return own;
    // This tab slept while another took the seat, and with it a new ticket.
    const held = heldSeat(this.route)?.admission;
    const taken = answer.reason === "unknown" && held?.matchId === this.admission.matchId && held.ticket !== ticket;
    return taken ? { reason: "replaced" } : answer;
  }

  #changed() {
    if (this.#parted) return;
    const before = this.admission;
    this.admission = this.connection?.admission ?? before;
    const team = this.connection?.schema.teams[this.connection.replica.me?.get("player")?.team];
    // A rematch keeps the teams.
    if (this.entry && team) this.entry = { ...this.entry, team };
    // A tab that lost its seat to another must not take it back by reloading.
    session.save("seat", this.reason === "replaced" ? null : this.#visit);
    if (this.outcome || (this.reason && this.reason !== "replaced")) noteGone(before.ticket);
    else if (this.entry && this.admission !== before) noteHeld(this.#visit);
    this.#onChange();
  }

  /** @returns {Visit} */
  get #visit() {
    return { route: this.route, admission: this.admission, entry: this.entry, sleeps: this.#sleeps };
  }
}
