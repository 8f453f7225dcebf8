import { placeOf } from "../client/host.js";
import { drawSecret } from "../client/secret.js";
import { asGuest, roomKey } from "../lobby/guest.js";
import { createRoom, manageRoom } from "../lobby/host.js";
import { Connection } from "../sdk/connection.js";
import { describeFault, Stage } from "../sdk/stage.js";
import { hostFor, request } from "../ui/request.js";
import { impaired } from "./link.js";

/** @import { Options, Standing } from "../client/api.js" */
/** @import { Inspection, LogLine, Look } from "./api.js" */

/** @typedef {{gameType: string, people: number, bots: boolean, options: Options, saved: Record<string, unknown>}} Setup */

/** How many looks the costs are averaged over. */
const KEPT_LOOKS = 8;

/** One match in a private room, with every person's seat in this page. */
export class Trial {
  /** @type {{name: string, connection: Connection, stage: Stage}[]} */
  seats = [];
  /** The last few that differ in tick, oldest first. @type {Inspection[]} */
  inspections = [];
  /** @type {Standing[] | undefined} */
  standings;
  /** @type {LogLine[]} */
  log = [];
  /** What the rules or the view threw. */
  fault = "";
  paused = false;
  code = "";
  #path = "";
  /** By player. @type {string[]} */
  #whyStuck = [];

  #debugged;

  /** @param {boolean} debugged whether a breakpoint may keep the match silent for any time */
  constructor(debugged) {
    this.#debugged = debugged;
  }

  /** What is wrong, if anything. */
  get trouble() {
    return this.fault || this.#whyStuck.find(Boolean);
  }

  /** @param {Setup} setup @param {import("./link.js").Conditions} conditions @param {() => void} restart */
  async start({ gameType, people, bots, options, saved }, conditions, restart) {
    this.code = (await createRoom(gameType, bots)).code;
    await manageRoom(this.code, "PATCH", "", { options });
    for (let i = 1; i <= people; i++) {
      // Each is somebody new, so that every trial begins with the same saved data.
      const secret = drawSecret();
      const host = hostFor(() => asGuest(secret));
      if (Object.keys(saved).length > 0) await request("POST", "dev/saved", { secret, gameType, saved });
      await this.#seat(
        host,
        await host.join(placeOf("rooms", this.code), { name: `Player ${i}` }),
        conditions,
        restart,
      );
    }
    const { features } = this.seats[0].connection.schema;
    if (features?.screens) {
      const host = hostFor(() => asGuest(drawSecret()));
      await this.#seat(host, await host.screen(this.code, roomKey(this.code)), conditions, restart);
    }
    // Looked at once before play, so that the host keeps the fault of a match that crashes at once.
    await this.look();
    if (!features?.runsWhileWaiting) await this.begin();
  }

  /** Whether its rules run and the start is up to them, or to the modder. */
  get isWaiting() {
    const connection = this.seats[0]?.connection;
    return connection?.schema.features?.runsWhileWaiting && connection.replica.phase === "waiting";
  }

  begin() {
    return manageRoom(this.code, "POST", "/start");
  }

  /**
   * @param {import("../client/host.js").Host} host @param {import("../client/api.js").Admission} admission
   * @param {import("./link.js").Conditions} conditions @param {() => void} restart
   */
  async #seat(host, admission, conditions, restart) {
    const index = this.seats.length;
    const rejoin = (/** @type {string} */ ticket) => host.rejoin(ticket);
    this.#path = `dev/matches/${admission.matchId}`;
    const schema = await request("GET", admission.schemaUrl);
    const silenceMs = this.#debugged ? Number.POSITIVE_INFINITY : undefined;
    const connection = new Connection({ admission, schema, rejoin, silenceMs, openSocket: impaired(conditions) });
    const stage = new Stage(this.#pausable(connection), admission.viewUrl, {
      leave: () => connection.leave(),
      playAgain: restart,
      escape: () => document.querySelector("button")?.focus(),
      muteChanged() {},
      failed: (fault) => void this.#viewFailed(fault),
      stuck: (reason) => {
        this.#whyStuck[index] = reason;
      },
    });
    this.seats.push({ name: admission.screen ? "Screen" : admission.name, connection, stage });
  }

  /** Asks the host how the match stands. */
  async look() {
    if (!this.#path || this.standings) return;
    const outcome = this.seats.some(({ connection }) => connection.result || connection.reason === "crashed");
    /** @type {Look} */
    const { inspection, fault, log } = await request("GET", this.#path);
    this.log = log;
    if (fault) this.fault = fault;
    if (inspection) {
      const earlier = this.inspections.filter(({ tick }) => tick !== inspection.tick);
      this.inspections = [...earlier, inspection].slice(-KEPT_LOOKS);
    }
    if (outcome) this.standings = (await request("GET", `${placeOf("rooms", this.code)}/result`)).standings;
  }

  /** @param {"pause" | "resume" | "step"} order */
  async order(order) {
    if (order === "step" && !this.paused) await this.order("pause");
    await request("POST", `${this.#path}/${order}`);
    this.paused = order !== "resume";
  }

  close() {
    for (const { connection, stage } of this.seats) {
      stage.close();
      connection.leave();
    }
    if (this.#path) navigator.sendBeacon(`../${this.#path}/stop`);
  }

  /** @param {import("../sdk/source.js").Fault} fault */
  async #viewFailed(fault) {
    if (this.fault) return;
    this.fault = `In the view: ${describeFault(fault)}`;
    const { file, line, column } = fault;
    const source =
      file && (await request("POST", `${this.#path}/source-place`, { file, line, column }).catch(() => {}));
    if (source) this.fault = `In the view: ${describeFault({ ...fault, ...source })}`;
  }

  /** Stops a view's clock while the match is paused. @param {Connection} connection @returns {import("../sdk/source.js").Source} */
  #pausable(connection) {
    return {
      schema: connection.schema,
      role: connection.role,
      hold: connection.hold.bind(connection),
      command: connection.command.bind(connection),
      follow: connection.follow.bind(connection),
      subscribe: (listener) => connection.subscribe((update) => listener({ ...update, speed: this.paused ? 0 : 1 })),
    };
  }
}
