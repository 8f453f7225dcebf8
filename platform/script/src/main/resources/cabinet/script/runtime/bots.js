import * as expect from "./expect.js";
import { NumberWriter, numbersOf } from "./numbers.js";
import { randomFrom, SplitMix } from "./random.js";

/** @import { Commands } from "./commands.js" */
/** @import { PlayerState } from "./entities.js" */
/** @import { World } from "./world.js" */

/** @typedef {{player: PlayerState, dice: SplitMix, random: object, act: () => void}} Bot */

/** The bots of a match: those that fill empty places and those that stand in for people. */
export class Bots {
  /** @type {Map<PlayerState, Bot>} */
  #playing = new Map();
  #scratch = new NumberWriter();
  #world;
  #commands;
  #seeds;

  /** @param {World} world @param {Commands} commands @param {bigint} seed */
  constructor(world, commands, seed) {
    this.#world = world;
    this.#commands = commands;
    // A stream apart from the world's, so that a bot's dice never shift the game's.
    this.#seeds = new SplitMix(~seed);
  }

  get fingerprint() {
    let sum = 0;
    for (const bot of this.#playing.values()) sum = (sum + bot.dice.fingerprint) | 0;
    return sum;
  }

  /** @param {PlayerState} player */
  takeOver(player) {
    const factory = this.#world.declared.functions.bots;
    if (!factory) return;
    const dice = this.#seeds.split();
    const random = randomFrom(dice);
    const play = factory(random);
    expect.returned(factory, () => {
      const advice = "write: (random) => (world, me, controls) => { ... }";
      if (typeof play !== "function") throw expect.not("rules.bots", "a function that returns the bot's", play, advice);
    });
    const controls = this.#controlsOf(player);
    this.#playing.set(player, { player, dice, random, act: () => play(this.#world.root.face, player.face, controls) });
  }

  /** @param {PlayerState} player */
  release(player) {
    this.#playing.delete(player);
  }

  /** Returns whether there are any. */
  play() {
    for (const bot of this.#playing.values()) this.#world.readOnly(bot, bot.act);
    return this.#playing.size > 0;
  }

  /** They hold a bot to the same codecs as a person. @param {PlayerState} player */
  #controlsOf(player) {
    const { inputs, commands } = this.#world.declared;
    const controls = expect.only("control", {
      hold: (/** @type {string} */ name, /** @type {unknown} */ value) => {
        const input = inputs.get(name);
        this.#scratch.length = 0;
        player.held[input.index] = input.take(value, this.#scratch);
        return /** @type {object} */ (controls);
      },
      send: (/** @type {string} */ name, /** @type {unknown} */ value) => {
        const command = commands.get(name);
        this.#commands.add(player, command, numbersOf(command, value));
        return /** @type {object} */ (controls);
      },
    });
    return controls;
  }
}
