import { Bots } from "./bots.js";
import { Commands } from "./commands.js";
import * as expect from "./expect.js";
import { Misuse } from "./expect.js";
import { stateOf } from "./face.js";
import { FastRandom, SplitMix } from "./random.js";
import { rulesFor } from "./rules.js";
import { LAG_PARTS, Trail } from "./trails.js";
import { carrierOf } from "./values.js";
import { World } from "./world.js";

/** @import { Preset } from "./declared.js" */
/** @import { PlayerState } from "./entities.js" */
/** @import { Names } from "./names.js" */
/** @import { Host } from "./rules.js" */

/** Whose time it is when no system runs. Systems count from 1. */
export const PLATFORM = 0;

/** A match's `Date` begins on the first day of 2000, at a time that its seed picks, since libraries seed themselves with it. */
const FIRST_DAY = Date.UTC(2000, 0, 1);
const DAY_MILLIS = 86_400_000;

/** Sets the chance of `Math.random` and of the clock apart from the world's and the bots'. */
const LIBRARY_STREAM = 0x6c69627261727921n;

/**
 * One run of a script, good for one match. Who plays is for its host to say. What runs the game's code is a generator: it
 * stops after each callback, for promises to settle, and yields the system whose time that was.
 */
export class Match {
  #defined = false;
  #chance;

  /** @param {bigint} seed */
  constructor(seed) {
    this.world = new World(seed);
    this.commands = new Commands(this.world);
    this.bots = new Bots(this.world, this.commands, seed);
    const seeds = new SplitMix(seed ^ LIBRARY_STREAM);
    this.#chance = new FastRandom(seeds);
    this.beganAt = FIRST_DAY + Math.floor(seeds.fraction() * DAY_MILLIS);
  }

  /** Of play so far. */
  millis() {
    return (1000 * this.world.tick) / this.world.declared.tickRate;
  }

  /** For `Math.random`. */
  random() {
    return this.#chance.fraction();
  }

  /** Of the state that the host does not mirror. */
  fingerprint() {
    const { dice, timers } = this.world;
    return dice.fingerprint ^ timers.fingerprint ^ this.bots.fingerprint ^ this.#chance.state[0];
  }

  /** @param {Function} define @param {Host} host */
  define(define, host) {
    /** @type {Host["declare"]} */
    const declare = (rule, ...details) => {
      if (this.#defined && rule !== "component") throw new Misuse(`${rule} must be called while define runs`);
      host.declare(rule, ...details);
    };
    define(rulesFor(this.world, { ...host, declare }));
  }

  finishDefining() {
    this.#defined = true;
    const { declared, trails } = this.world;
    if (declared.rewound.length === 0) return;
    // The host has the same input, after the game's own.
    const ticks = declared.rewindTicks;
    const lag = carrierOf({ type: "int", min: 0, max: LAG_PARTS * ticks }, "the lag", false);
    declared.inputs.add({ name: "~lag", index: declared.inputs.all.length, ...lag, initial: () => 0 });
    for (const column of declared.rewound) trails.set(column, new Trail(column, ticks));
  }

  /** @param {keyof World["declared"]["callbacks"]} name @param {PlayerState} [player] */
  *callBack(name, player) {
    const { root, declared } = this.world;
    for (const callback of declared.callbacks[name]) {
      if (player) callback(root.face, player.face);
      else callback(root.face);
      yield PLATFORM;
    }
  }

  /** @param {number} ticks so far */
  *playWaiting(ticks) {
    const { root, declared } = this.world;
    yield* this.#runCommands();
    for (const step of declared.callbacks.whileWaiting) {
      step(root.face, ticks);
      yield PLATFORM;
    }
  }

  /** Returns whom the rules pick to see a line, if they do. @param {PlayerState} speaker @param {string} text */
  *hearersOf(speaker, text) {
    const { root, declared } = this.world;
    const { onChat = () => {} } = declared.functions;
    const picked = onChat(root.face, speaker.face, text);
    yield PLATFORM;
    if (picked === undefined || picked === null) return null;
    return expect.returned(onChat, () => {
      if (!Array.isArray(picked))
        throw expect.not("onChat", "a function that returns an array of players, or nothing", picked);
      return picked.map((each) => /** @type {PlayerState} */ (stateOf("what onChat returns", "player", each)));
    });
  }

  *#runCommands() {
    for (const run of this.commands.takeAll()) {
      run();
      yield PLATFORM;
    }
  }

  *play() {
    const { world } = this;
    const { systems } = world.declared;
    if (this.bots.play()) yield PLATFORM;
    world.tick++;
    yield* this.#runCommands();
    for (const action of world.timers.takeDue(world.tick)) {
      action(world.root.face);
      yield PLATFORM;
    }
    for (let i = 0; i < systems.length; i++) {
      const step = systems[i];
      if (step === null) continue;
      step(world.root.face);
      yield i + 1;
    }
    for (const trail of world.trails.values()) trail.record(world.tick);
  }

  /** Runs what is asked more often in one run of a match than in another, and so must draw none of its numbers. @template T @param {() => T} question */
  ask(question) {
    const before = this.#chance.state.slice();
    try {
      return question();
    } finally {
      this.#chance.state.set(before);
    }
  }

  /** The people whom the game waits for. */
  withTheTurn() {
    const { world } = this;
    const { hasTurn = () => false } = world.declared.functions;
    /** @param {PlayerState} player */
    function waitsFor(player) {
      const answer = !player.isBot && hasTurn(world.root.face, player.face);
      return expect.returned(hasTurn, () => expect.bool("what hasTurn returns", answer));
    }
    return world.readOnly(null, () => world.players.filter(waitsFor));
  }

  /** A rank is lower for a better player, and the same for equals. @param {PlayerState[]} players */
  scores(players) {
    const { declared, root } = this.world;
    const { ranking = () => 0, teamScore } = declared.functions;
    /** @param {PlayerState} a @param {PlayerState} b */
    function compare(a, b) {
      const order = ranking(a.face, b.face);
      if (typeof order === "number" && !Number.isNaN(order)) return order;
      return expect.returned(ranking, () => {
        throw expect.not("ranking", "a function that returns a number", order, "subtract, as in b.score - a.score");
      });
    }
    const ranks = new Map();
    players.toSorted(compare).forEach((player, i, order) => {
      ranks.set(player, i > 0 && compare(order[i - 1], player) === 0 ? ranks.get(order[i - 1]) : i);
    });
    return {
      teams: teamScore
        ? Array.from({ length: declared.teamCount }, (_, team) => wholeFrom(teamScore, "teamScore", root.face, team))
        : [],
      players: players.map((player) => ({
        rank: /** @type {number} */ (ranks.get(player)),
        statistics: declared.statistics.map(({ name, value }) =>
          wholeFrom(value, `the statistic ${name}`, player.face),
        ),
      })),
    };
  }
}

/** @param {Function} callback @param {string} name @param {unknown[]} given */
function wholeFrom(callback, name, ...given) {
  const answer = callback(...given);
  return expect.returned(callback, () => expect.whole(name, answer));
}

/** `world.option` or `player.option`. @param {string} kind @param {Names<Preset>} options @param {(option: Preset) => unknown} valueFor */
export function optionsOf(kind, options, valueFor) {
  return expect.only(kind, Object.fromEntries(options.all.map((option) => [option.name, valueFor(option)])));
}
