// The state behind the world's, an entity's and a player's face.
import { Misuse, strictPrototype, unknown } from "./expect.js";
import { SUMMARY } from "./inspect.js";
import { SavedFields } from "./saved.js";

/** @import { Face } from "./face.js" */
/** @import { World } from "./world.js" */

export class EntityState {
  exists = true;

  /**
   * @param {World} world
   * @param {number} id 0 for the world itself
   * @param {PlayerState | null} owner
   * @param {new (state: EntityState) => Face} Kind
   */
  constructor(world, id, owner, Kind) {
    const count = world.columns.all.length;
    this.world = world;
    this.id = id;
    this.owner = owner;
    /** By column; undefined where there is none. @type {unknown[]} */
    this.values = new Array(count).fill(undefined);
    /** By column: its place in the order in which entities got that component. @type {number[]} */
    this.places = new Array(count).fill(0);
    this.face = new Kind(this);
    Object.freeze(this.face);
  }

  toString() {
    return this.id === 0 ? "the world" : `entity ${this.id}`;
  }
}

export class PlayerState extends EntityState {
  /** @type {Set<EntityState>} */
  spawned = new Set();
  /** @type {PlayerState | null} */
  target = null;
  /** @type {PlayerState[]} */
  targeters = [];
  /** @type {PlayerState | null} */
  earlier = null;

  /** @param {World} world @param {number} id @param {import("./people.js").Person & {isBot: boolean, team: number}} who */
  constructor(world, id, { name, identity, claims, isBot, team, options }) {
    super(world, id, null, world.faces.Player);
    this.owner = this;
    this.name = name;
    this.identity = identity;
    this.claims = claims;
    this.isBot = isBot;
    this.team = team;
    this.options = options;
    /** By input. */
    this.held = world.declared.initialInputs();
    this.inputs = new HeldInputs(this);
    /** By saved field. */
    this.savedValues = world.savedValuesOf(identity);
    this.saved = new SavedFields(this);
  }

  /** @param {string} what */
  knownToBot(what) {
    const { bot } = this.world;
    if (bot === null || bot.player === this) return this;
    throw new Misuse(`a bot cannot see another player's ${what}; send it in a component`);
  }

  toString() {
    return `player ${this.id}`;
  }
}

/** `player.input`, which always shows what is held now. */
export class HeldInputs {
  #player;

  /** @param {PlayerState} player */
  constructor(player) {
    this.#player = player;
    Object.freeze(Object.defineProperties(this, player.world.declared.inputProperties));
  }

  [SUMMARY]() {
    const { held, world } = this.#player.knownToBot("input");
    return { label: "", fields: Object.keys(world.declared.inputProperties).map((name, index) => [name, held[index]]) };
  }

  /** @param {number} index @returns {PropertyDescriptor & ThisType<HeldInputs>} */
  static property(index) {
    return {
      enumerable: true,
      get() {
        const player = this.#player;
        return (player.world.bot === null ? player : player.knownToBot("input")).held[index];
      },
      set() {
        throw new Misuse("an input is the player's to hold; keep what the rules make of it in a component");
      },
    };
  }
}

Object.setPrototypeOf(
  HeldInputs.prototype,
  strictPrototype((name, inputs) => unknown("input", name, Object.keys(inputs))),
);
