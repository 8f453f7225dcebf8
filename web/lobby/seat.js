import { Connection } from "../sdk/connection.js";
import { session } from "../sdk/saved.js";
import { request, urlOf } from "../ui/request.js";
import { rejoin } from "./host.js";

/** @import { Admission } from "../sdk/connection.js" */
/** @import { Entry } from "./host.js" */

/**
 * @typedef {object} Visit
 * @property {string} route the page that shows the seat
 * @property {Admission} admission
 * @property {Entry} [entry] absent for a spectator
 */

const SHOWN_COMPONENTS = ["match", "you", "player"];
const OUTCOMES = ["finished", "crashed", "stopped", "interrupted"];

/** This tab's place in a match. It is kept in the tab's storage, so that a reload resumes it. */
export class Seat {
  /** Undefined until the schema has loaded. @type {Connection | undefined} */
  connection;
  #onChange;
  /** @type {string | undefined} */
  #reason;

  /** @param {() => void} onChange */
  static resume(onChange) {
    const visit = session.load("seat");
    return visit ? new Seat(visit, onChange, true) : undefined;
  }

  /** @param {Visit} visit @param {() => void} onChange called when anything that the page shows may have changed */
  constructor({ route, admission, entry }, onChange, resume = false) {
    this.route = route;
    this.admission = admission;
    this.entry = entry;
    this.#onChange = onChange;
    this.#changed();
    void this.#connect(resume);
  }

  /** Why the seat is gone, once it is. */
  get reason() {
    return this.#reason ?? this.connection?.reason;
  }

  /** How the match ended, once it has. */
  get outcome() {
    return this.connection?.result?.outcome ?? OUTCOMES.find((outcome) => outcome === this.reason);
  }

  get viewUrl() {
    return this.admission.viewUrl && nearby(this.admission.viewUrl);
  }

  get number() {
    return this.admission.userId & 0xff;
  }

  leave() {
    if (this.#reason === "left") return;
    this.#reason = "left";
    session.save("seat", null);
    this.connection?.leave();
  }

  /** @param {boolean} resume */
  async #connect(resume) {
    const { admission } = this;
    const schema = await request("GET", nearby(admission.schemaUrl)).catch((problem) => {
      this.#reason ??= problem.status === 404 ? "unknown" : "unreachable";
    });
    if (schema) {
      this.connection = new Connection({ admission, schema, rejoin, resume, onChange: () => this.#changed() });
      this.connection.subscribe(({ records, events }) => {
        const shown = records.some((record) => SHOWN_COMPONENTS.includes(record.component));
        if (shown || events.some((event) => event.name === "result")) this.#onChange();
      });
      if (this.#reason === "left") this.connection.leave();
    }
    this.#onChange();
  }

  #changed() {
    if (this.#reason === "left") return;
    this.admission = this.connection?.admission ?? this.admission;
    const { route, admission, entry } = this;
    // A tab that lost its seat to another must not take it back by reloading.
    session.save("seat", this.reason === "replaced" ? null : { route, admission, entry });
    this.#onChange();
  }
}

/**
 * A game's file, from where this page came. The host names it under its public URL, which the page may not load
 * from if it was opened by another name, such as localhost.
 * @param {string} url
 */
function nearby(url) {
  return urlOf(url.replace(/^.*?\/(?=games\/[^/]+\/(schema|view)\/)/, ""));
}
