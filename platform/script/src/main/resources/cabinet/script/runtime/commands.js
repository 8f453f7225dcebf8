import { NumberReader } from "./numbers.js";

/** @import { Command } from "./declared.js" */
/** @import { PlayerState } from "./entities.js" */
/** @import { Carrier } from "./values.js" */
/** @import { World } from "./world.js" */

/** The commands of people, bots and screens, waiting for the next tick. */
export class Commands {
  /**
   * Kept as numbers, so that a reference is looked up when its command runs, after those before it.
   * @type {{player: PlayerState | null, command: Command, numbers: Float64Array}[]}
   */
  #waiting = [];
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** @param {PlayerState | null} player null for a screen @param {Command} command @param {Float64Array} numbers */
  add(player, command, numbers) {
    this.#waiting.push({ player, command, numbers });
  }

  /** Each as the function that carries it out. */
  takeAll() {
    return this.#waiting.splice(0).map(({ player, command, numbers }) => () => {
      if (player?.exists === false) return;
      const value = readIfValid(command, new NumberReader(numbers, this.#world, true));
      const { handler } = command;
      if (value === undefined) return;
      if (player) handler(this.#world.root.face, player.face, value);
      else handler(this.#world.root.face, value);
    });
  }
}

/**
 * Reads what a player sent. Undefined if it names a missing entity or the game's own `decode` refuses it: a player's input
 * must never end the match.
 * @param {Carrier} carrier @param {NumberReader} from
 */
export function readIfValid(carrier, from) {
  try {
    return carrier.read(from);
  } catch {
    return undefined;
  }
}
