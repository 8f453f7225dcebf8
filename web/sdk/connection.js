import { distance } from "./bytes.js";
import { CHAT, ChatLog, MAX_CHAT_CHARACTERS } from "./chat-log.js";
import { commandNamed, declared } from "./codec.js";
import { Inbox } from "./inbox.js";
import { Outbox } from "./outbox.js";
import * as packets from "./packets.js";
import { Replica } from "./replica.js";
import { openWebSocket } from "./websocket.js";

/** @import { Source, Update } from "./source.js" */

/** @typedef {import("../client/api.js").Admission} Admission */

/**
 * Why a seat is gone: a `reason` of docs/http.md with what the host says beside it, or "replaced" (another connection took
 * the seat), "unknown" (the host has forgotten the ticket), "unreachable" or "garbled" (its packets do not match the schema).
 * @typedef {{reason: string, detail?: string, until?: string, ticket?: string}} Parting
 */

/**
 * @typedef {{send(packet: Uint8Array): void, close(): void}} Socket
 * @typedef {{opened(): void, received(packet: Uint8Array): void, closed(): void}} SocketListener
 * @typedef {(admission: Admission, listener: SocketListener) => Socket} OpenSocket must not call back before it returns
 */

/**
 * Asks `POST /api/rejoin`: resolves to an admission, or to the reason of a 410, or to "unknown" for a 404. It
 * rejects if the host could not answer.
 * @typedef {(ticket: string) => Promise<Admission | Parting>} Rejoin
 */

const SPECTATOR_SEAT = 255;
const REPEAT_MS = 250;
const SILENCE_MS = 4000;
const GOODBYE_MS = 2000;
/** The part of that which goes to commands that the host has yet to take. */
const LAST_COMMANDS_MS = 1000;
/** A host that restarts is back within this time, and until then is asked twice a second or more. */
const RESTART_MS = 30_000;
const QUICK_RETRY_MS = 400;
const SLOW_RETRY_MS = 4000;
/** Only a match that sleeps keeps a seat for longer. */
const GIVE_UP_MS = 10 * 60_000;
const TIMED_PACKETS = 256;

/**
 * One seat, kept across as many sockets as it takes. It answers each arriving packet instead of sending on a timer,
 * because browsers slow the timers of a hidden tab.
 * @implements {Source}
 */
export class Connection {
  /** @type {"connecting" | "connected" | "reconnecting" | "resting" | "leaving" | "closed"} */
  state = "connecting";
  /** Set once it has closed. @type {Parting | undefined} */
  parting;
  /** The platform's `result` event. @type {{outcome: string, place: number | null} | undefined} */
  result;
  /** @type {number | undefined} */
  roundTripMs;

  #rejoin;
  #openSocket;
  #now;
  #every;
  #random;
  #onChange;
  #stopTimer = () => {};
  #inbox;
  #outbox;
  /** @type {Set<(update: Update) => void>} */
  #listeners = new Set();
  /** @type {Socket | undefined} */
  #socket;
  /** @type {Uint8Array | undefined} */
  #key;
  #sequence = 0;
  /** When each recent packet was sent, by sequence. @type {Map<number, number>} */
  #sentAt = new Map();
  /** Updates held until `you.since` comes to unwrap their ticks. @type {Update[] | undefined} */
  #early = [];
  #heardAt = 0;
  /** When the present wait is over: for a socket to speak, for the next rejoin, or for a goodbye's answer. */
  #deadline = 0;
  /** The rejoin whose answer is awaited. @type {Promise<unknown> | undefined} */
  #asking;
  /** Whether the host said "disconnect", so that all there is left to do is to ask why. */
  #dismissed = false;
  #silenceMs;

  /**
   * @param {object} options
   * @param {Admission} options.admission
   * @param {CabinetView.Schema} options.schema
   * @param {Rejoin} options.rejoin
   * @param {boolean} [options.resume] the ticket has been used before, so begin with a rejoin
   * @param {() => void} [options.onChange] called when `state` or `admission` changes
   * @param {OpenSocket} [options.openSocket]
   * @param {number} [options.silenceMs] how long an open socket may say nothing before it is given up
   * @param {() => number} [options.now] in milliseconds
   * @param {(action: () => void, ms: number) => () => void} [options.every] repeats an action; returns how to stop
   * @param {() => number} [options.random] from 0 to 1
   */
  constructor({
    admission,
    schema,
    rejoin,
    resume = false,
    silenceMs = SILENCE_MS,
    onChange = () => {},
    openSocket = openWebSocket,
    now = () => performance.now(),
    every = repeat,
    random = Math.random,
  }) {
    this.#silenceMs = silenceMs;
    this.admission = admission;
    this.schema = schema;
    /** @type {CabinetView.Role} */
    this.role = admission.screen ? "screen" : (admission.userId & 0xff) === SPECTATOR_SEAT ? "spectator" : "player";
    this.replica = new Replica(schema);
    this.chat = new ChatLog(schema);
    this.#inbox = new Inbox(schema);
    this.#outbox = new Outbox(schema);
    this.#rejoin = rejoin;
    this.#onChange = onChange;
    this.#openSocket = openSocket;
    this.#now = now;
    this.#every = every;
    this.#random = random;
    this.#startTimer();
    if (resume) void this.#askForSeat();
    else this.#open();
  }

  get reason() {
    return this.parting?.reason;
  }

  /** @param {(update: Update) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    const still = this.state !== "connected" || this.replica.standsStill;
    if (this.replica.get("you")) listener({ ...this.replica.snapshot(), roundTripMs: this.roundTripMs, still });
    return () => void this.#listeners.delete(listener);
  }

  /** @param {number} tick @param {CabinetView.Inputs} inputs */
  hold(tick, inputs) {
    if (this.role !== "player" || this.state !== "connected") return;
    this.#outbox.hold(tick, inputs);
    this.#send();
  }

  /** @param {string} name @param {unknown} value */
  command(name, value) {
    if (this.role !== "spectator") this.#outbox.command(commandNamed(this.schema, this.role, name), name, value);
  }

  /** @param {string} text @param {"everyone" | "team"} [to] */
  say(text, to = this.chat.audiences[0]) {
    if (this.role !== "player" || !to) throw new TypeError("only a player can chat, in a game that has chat");
    const cut = [...String(text)].slice(0, MAX_CHAT_CHARACTERS).join("");
    this.#outbox.command(declared(this.schema, "commands", CHAT), "a line of chat", { to, text: cut });
  }

  /** @param {number} playerId */
  follow(playerId) {
    if (this.role === "spectator" && this.replica.entity(playerId)?.has("player")) this.#outbox.follow(playerId);
  }

  /** Gives up the seat, after the commands that were sent before. */
  leave() {
    if (this.state === "closed" || this.state === "leaving") return;
    this.comeBack();
    this.#deadline = this.#now() + GOODBYE_MS;
    this.#become("leaving");
    this.#send();
  }

  /** Closes the socket without a goodbye, so that the host keeps the seat, and does nothing until `comeBack`. */
  rest() {
    if (this.state === "closed" || this.state === "leaving") return;
    this.#asking = undefined;
    this.#hangUp();
    this.#stopTimer();
    this.#freeze();
    this.#become("resting");
  }

  comeBack() {
    if (this.state !== "resting") return;
    this.#startTimer();
    void this.#askForSeat();
    this.#become("connecting");
  }

  get #saysGoodbye() {
    return (
      this.state === "leaving" &&
      (!this.#outbox.hasCommands || this.#deadline - this.#now() < GOODBYE_MS - LAST_COMMANDS_MS)
    );
  }

  #startTimer() {
    this.#heardAt = this.#now();
    this.#stopTimer = this.#every(() => this.#check(), REPEAT_MS);
  }

  #open() {
    this.#key = undefined;
    this.#sequence = 0;
    this.#sentAt.clear();
    this.#early = [];
    this.#inbox.restart();
    this.#outbox.restart();
    this.#deadline = this.#now() + this.#silenceMs;
    const socket = this.#openSocket(this.admission, {
      opened: () => socket === this.#socket && this.#send(),
      received: (packet) => socket === this.#socket && this.#receive(packet),
      closed: () => socket === this.#socket && this.#drop(),
    });
    this.#socket = socket;
  }

  #send() {
    const { userId, ticket } = this.admission;
    if (!this.#key) {
      this.#socket?.send(packets.hello(userId, ticket));
    } else if (this.#saysGoodbye) {
      this.#socket?.send(packets.goodbye(userId, this.#key));
    } else {
      const sequence = ++this.#sequence & 0xffff;
      this.#sentAt.set(sequence, this.#now());
      this.#sentAt.delete((sequence - TIMED_PACKETS) & 0xffff);
      const messages = this.#early ? [] : this.#outbox.messages(sequence, this.#inbox.pieces.takeWord());
      this.#socket?.send(packets.input(userId, this.#key, sequence, this.#inbox.applied, messages));
    }
  }

  /** @param {Uint8Array} packet */
  #receive(packet) {
    if (packet[0] === packets.Header.GAME_DATA) {
      const key = packets.welcomeKey(packet);
      if (key) this.#key ??= key;
      else if (this.#key && !this.#saysGoodbye) this.#read(packet);
      this.#send();
    } else if (packet[0] === packets.Header.DISCONNECT) {
      this.#dismissed = true;
      this.#drop();
    } else if (packet[0] === packets.Header.TIMED_OUT) {
      this.#drop();
    }
  }

  /** @param {Uint8Array} packet */
  #read(packet) {
    let read;
    try {
      read = this.#inbox.read(packet);
    } catch (error) {
      console.error(error);
      this.#close({ reason: "garbled" });
    }
    if (!read) return;
    this.#measure(read.acknowledged);
    if (read.got) this.#outbox.pieces.confirm(read.got);
    if (this.#early) this.#begin(this.#early, read.update);
    else this.#publish(read.update, this.replica.hostTick);
    if (this.#early) return;

    this.#outbox.confirm(read.acknowledged, this.replica.get("you"));
    if (this.state === "leaving") return;
    this.#heardAt = this.#now();
    this.#deadline = this.#heardAt + this.#silenceMs;
    this.#become("connected");
  }

  /** @param {Update[]} early @param {Update} update */
  #begin(early, update) {
    early.push(update);
    const you = update.records.find((record) => record.component === "you")?.value;
    if (!you) return;
    this.#early = undefined;
    early[0].reset = true;
    for (const each of early) this.#publish(each, you.since);
  }

  /** @param {Update} update @param {number} nearTick */
  #publish(update, nearTick) {
    update.tick = nearTick + distance(update.tick, nearTick);
    update.roundTripMs = this.roundTripMs;
    this.result = update.events.find((event) => event.name === "result")?.value ?? this.result;
    // A view is not shown them, since the page may have muted their speaker.
    for (const { name, value } of update.events) if (name === CHAT) this.chat.add(value);
    update.events = update.events.filter(({ name }) => name !== CHAT);
    this.replica.apply(update);
    update.still = this.replica.standsStill;
    for (const listener of this.#listeners) listener(update);
  }

  /** Keeps the last picture, which would otherwise run on into ticks that may never be played. */
  #freeze() {
    if (this.state !== "connected") return;
    for (const listener of this.#listeners)
      listener({ tick: this.replica.hostTick, records: [], events: [], still: true });
  }

  /** @param {number} acknowledged */
  #measure(acknowledged) {
    const sentAt = this.#sentAt.get(acknowledged);
    if (sentAt === undefined) return;
    this.#sentAt.delete(acknowledged);
    const sample = this.#now() - sentAt;
    this.roundTripMs = 0.9 * (this.roundTripMs ?? sample) + 0.1 * sample;
  }

  #check() {
    const overdue = this.#now() >= this.#deadline;
    if (!overdue) {
      if (this.state !== "connected") this.#send();
    } else if (this.#socket || this.state === "leaving") {
      this.#drop();
    } else {
      void this.#askForSeat();
    }
  }

  #drop() {
    this.#hangUp();
    if (this.state === "leaving") {
      this.#close({ reason: "left" });
    } else if (this.result) {
      this.#close({ reason: this.result.outcome });
    } else {
      this.#freeze();
      this.#retryLater();
      this.#become("reconnecting");
    }
  }

  /** At random, so that those who lost a host together do not all ask together. */
  #retryLater() {
    const quick = this.#now() - this.#heardAt < RESTART_MS;
    const waitMs = quick ? QUICK_RETRY_MS * this.#random() : (SLOW_RETRY_MS * (1 + this.#random())) / 2;
    this.#deadline = this.#now() + waitMs;
  }

  async #askForSeat() {
    this.#deadline = Number.POSITIVE_INFINITY;
    const asking = this.#rejoin(this.admission.ticket).catch(() => undefined);
    this.#asking = asking;
    const answer = await asking;
    if (this.state === "closed" || asking !== this.#asking) return;
    if (!answer) {
      if (this.#now() - this.#heardAt > GIVE_UP_MS) this.#close({ reason: "unreachable" });
      else this.#retryLater();
    } else if ("reason" in answer) {
      this.#close(this.#dismissed && answer.reason === "unknown" ? { reason: "replaced" } : answer);
    } else if (this.#dismissed) {
      // Taking the seat back would set two tabs fighting over it.
      this.#close({ reason: "replaced" });
    } else {
      this.admission = answer;
      this.#open();
      this.#onChange();
    }
  }

  #hangUp() {
    const socket = this.#socket;
    this.#socket = undefined;
    socket?.close();
  }

  /** @param {Parting} parting */
  #close(parting) {
    this.#hangUp();
    this.#stopTimer();
    this.parting = parting;
    this.#become("closed");
  }

  /** @param {Connection["state"]} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#onChange();
  }
}

/** @param {() => void} action @param {number} ms */
function repeat(action, ms) {
  const timer = setInterval(action, ms);
  return () => clearInterval(timer);
}
