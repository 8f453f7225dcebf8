// The module "cabinet/testing": a match that a test steps by hand, on the runtime that a host uses. See testing.d.ts.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { adviceFor } from "../advice.js";
import { Misuse } from "../expect.js";
import { clockOf } from "../globals/clock.js";
import { structuredClone } from "../globals/clone.js";
import { Match, optionsOf } from "../match.js";
import { NumberWriter } from "../numbers.js";
import { claimsIn, NO_CLAIMS } from "../people.js";
import { TestClient } from "./client.js";
import { Roster } from "./roster.js";
import { standingsOf } from "./standings.js";

/** @import { Preset } from "../declared.js" */
/** @import { Names } from "../names.js" */

const DEFAULT_SECONDS = 30 * 60;

export class TestMatch {
  #match;
  #roster;
  #clock;
  /** By rule: what it was last given. @type {Map<string, any[]>} */
  #declared = new Map();
  /** @type {Record<string, unknown>} */
  #options = {};
  /** @type {TestClient[]} */
  #clients = [];
  /** By name. @type {Map<string, object>} */
  #claims = new Map();
  /** @type {ReturnType<typeof standingsOf>} */
  #stays = [];
  /** @type {import("./client.js").Line[]} */
  #chat = [];
  #endCalled = false;
  #closed = false;
  #startCalled = false;
  #ticksWaited = 0;

  /** @param {Function} define */
  static of(define, seed = 1, folder = existsSync("plugin.properties") ? "." : "public") {
    return new TestMatch(define, seed, folder);
  }

  /** @param {Function} define @param {number} seed @param {string} folder */
  constructor(define, seed, folder) {
    const match = new Match(BigInt(seed));
    this.#match = match;
    this.#clock = clockOf(match);
    this.#roster = new Roster(match, this.#declared, (leaver) => {
      const lines = standingsOf(match, this.#roster, this.#declared.get("teams") ?? []);
      this.#stays.push(
        ...lines.filter(({ player }) => player === leaver.id).map((line) => ({ ...line, dropped: false })),
      );
    });
    const file = (/** @type {string} */ path) => new Uint8Array(readFileSync(join(folder, path)));
    this.#asTheGame(() =>
      match.define(define, {
        declare: (rule, ...details) => this.#declared.set(rule, details),
        file,
        text: (path) => new TextDecoder().decode(file(path)).replace(/\r\n?/g, "\n"),
        // A test compares records with plain objects, and so their prototypes.
        strictRecords: false,
      }),
    );
    match.finishDefining();
    match.world.edits.listener = {
      emitted: (entity, event, value) => {
        for (const client of this.#clients) TestClient.tell(client, entity, event, value);
      },
      markedOut: (player) => this.#roster.markOut(player),
      dismissed: (player, reason) => this.#roster.dismiss(player, reason),
      setClosed: (closed) => {
        this.#closed = closed;
      },
      said: (only, text) => {
        if (!this.#declared.has("chat")) throw new Misuse("the game has no chat; call rules.chat(EVERYONE)");
        this.#chat.push({ text, hearers: only && [only] });
      },
      wishedToStart: () => {
        this.#startCalled = true;
      },
      ended: () => {
        this.#endCalled = true;
      },
    };
  }

  get world() {
    return this.#match.world.root.face;
  }

  get hasEnded() {
    return this.#roster.phase === "ended";
  }

  get isClosedToNewcomers() {
    return this.#closed;
  }

  /** @param {string} name @param {unknown} value */
  option(name, value) {
    this.#options[name] = value;
    return this;
  }

  inPrivateRoom() {
    this.#match.world.isPrivate = true;
    return this;
  }

  /** @param {string} name @param {Record<string, unknown>} values */
  withSaved(name, values) {
    const { world } = this.#match;
    for (const [key, value] of Object.entries(values)) {
      const field = world.declared.saves.get(key);
      world.savedValuesOf(name)[field.index] = field.take(value, new NumberWriter());
    }
    return this;
  }

  /** @param {string} name @param {Record<string, unknown>} claims */
  withClaims(name, claims) {
    this.#claims.set(name, claimsIn(JSON.stringify(claims)));
    return this;
  }

  /** @param {string} name @param {Record<string, unknown>} options @param {number} [team] */
  join(name, options = {}, team) {
    if (this.#closed) throw new Misuse("the rules have closed the match to newcomers");
    this.#settleOptions();
    const person = {
      name,
      identity: name,
      claims: this.#claims.get(name) ?? NO_CLAIMS,
      options: checked("player option", this.#match.world.declared.playerOptions, options),
    };
    return this.#add(this.#asTheGame(() => this.#roster.join(person, team)));
  }

  /** @param {string} name @param {number} team */
  joinTeam(name, team) {
    return this.join(name, {}, team);
  }

  watch() {
    return this.#add(null);
  }

  screen() {
    const client = this.#add(null);
    TestClient.makeScreen(client);
    return client;
  }

  start() {
    return this.#start(false);
  }

  startWithBots() {
    return this.#start(true);
  }

  step(ticks = 1) {
    const { world } = this.#match;
    const [seconds = DEFAULT_SECONDS] = this.#declared.get("lastsAtMost") ?? [];
    for (let i = 0; i < ticks && !this.hasEnded; i++) {
      this.#asTheGame(() => this.#roster.seeOffTheDismissed());
      if (world.isWaiting) {
        this.#wait();
        continue;
      }
      this.#asTheGame(() => [...this.#match.play()]);
      if (!this.#endCalled && (world.declared.endless || world.tick < Math.floor(seconds * world.declared.tickRate)))
        continue;
      this.#asTheGame(() => [...this.#match.callBack("onEnd")]);
      this.#roster.phase = "ended";
    }
    return this;
  }

  /** @param {() => boolean} condition @param {number} maxTicks */
  stepUntil(condition, maxTicks) {
    for (let left = maxTicks; !condition(); left--) {
      if (!(left > 0)) throw new Misuse(`the condition did not hold within ${maxTicks} ticks`);
      this.step();
    }
    return this;
  }

  standings() {
    return this.#asTheGame(() => standingsOf(this.#match, this.#roster, this.#declared.get("teams") ?? []));
  }

  takeStays() {
    return this.#stays.splice(0);
  }

  /** @param {boolean} bots */
  #start(bots) {
    if (this.#roster.phase !== "waiting") throw new Misuse("the match has already started");
    this.#settleOptions();
    this.#asTheGame(() => this.#roster.start(bots));
    return this;
  }

  #wait() {
    const { world } = this.#match;
    if (!world.declared.runsWhileWaiting) throw new Misuse("the match has not started; call start() first");
    this.#settleOptions();
    this.#asTheGame(() => [...this.#match.playWaiting(++this.#ticksWaited)]);
    if (this.#startCalled && world.players.length >= (this.#declared.get("players")?.[0] ?? 1)) this.#start(false);
    this.#startCalled = false;
  }

  /** @param {import("../entities.js").PlayerState} speaker @param {string} text @param {boolean} toTeam */
  #say(speaker, text, toTeam) {
    const { world } = this.#match;
    const to = toTeam ? "team" : "everyone";
    if (!this.#declared.get("chat")?.includes(to)) throw new Misuse(`the game has no chat to ${to}; see rules.chat`);
    const beforeReplies = this.#chat.length;
    const asksRules = !this.hasEnded && (!world.isWaiting || world.declared.runsWhileWaiting);
    const picked = asksRules ? this.#asTheGame(() => returnOf(this.#match.hearersOf(speaker, text))) : null;
    const hearers = [speaker, ...(picked ?? world.players)].filter((player) => !toTeam || player.team === speaker.team);
    this.#chat.splice(beforeReplies, 0, {
      text: `${speaker.name}: ${text}`,
      hearers: picked || toTeam ? hearers : null,
    });
  }

  #settleOptions() {
    const { world } = this.#match;
    if (this.#roster.phase === "waiting")
      world.options = checked("room option", world.declared.roomOptions, this.#options);
  }

  /** @param {import("../entities.js").PlayerState | string | null} seat see TestClient */
  #add(seat) {
    const client = new TestClient(this.#match, this.#roster, seat, (code) => this.#asTheGame(code), {
      lines: this.#chat,
      say: (...line) => this.#say(...line),
    });
    this.#clients.push(client);
    return client;
  }

  /** Runs the game's code with the clock and the chance that it would have on a host. @template T @param {() => T} code */
  #asTheGame(code) {
    const own = { Date, performance, structuredClone: globalThis.structuredClone };
    const { random } = Math;
    Object.assign(globalThis, this.#clock, { structuredClone });
    Math.random = () => this.#match.random();
    try {
      return code();
    } catch (thrown) {
      const advice = adviceFor(thrown);
      if (advice && thrown instanceof Error) thrown.message += `; ${advice}`;
      throw thrown;
    } finally {
      Object.assign(globalThis, own);
      Math.random = random;
      this.#match.world.edits.out.clear();
    }
  }
}

/** @param {string} kind @param {Names<Preset>} options @param {Record<string, unknown>} chosen */
function checked(kind, options, chosen) {
  for (const name of Object.keys(chosen)) options.get(name);
  return optionsOf(kind, options, (option) =>
    Object.hasOwn(chosen, option.name) ? option.take(chosen[option.name], new NumberWriter()) : option.initial(),
  );
}

/** @template T @param {Generator<unknown, T>} steps */
function returnOf(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
