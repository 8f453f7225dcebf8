import { Declared } from "./declared.js";
import { Edits } from "./edits.js";
import { EntityState, PlayerState } from "./entities.js";
import { Misuse } from "./expect.js";
import { FaceClasses } from "./members.js";
import { Names } from "./names.js";
import { randomFrom, SplitMix } from "./random.js";
import { Timers } from "./timers.js";

/** @import { Bot } from "./bots.js" */
/** @import { Column } from "./column.js" */
/** @import { Face } from "./face.js" */

/** In an endless match IDs begin again after this one, as the engine's do. */
const LAST_ENDLESS_ID = 2 ** 20 - 1;

/** The state of one match, and who is looking at it. The game changes it through `edits`, which tells the host. */
export class World {
  declared = new Declared();
  faces = new FaceClasses();
  /** @type {Names<Column>} */
  columns = new Names("component");
  edits = new Edits(this);
  timers = new Timers();
  tick = 0;
  /** What exists, and players who have left. @type {Map<number, EntityState>} */
  entities = new Map();
  /** Those who have not left. @type {PlayerState[]} */
  players = [];
  /** @type {readonly Face[]} */
  playerFaces = Object.freeze([]);
  options = {};
  isPrivate = false;
  isWaiting = true;
  /** @type {Map<Column, import("./trails.js").Trail>} */
  trails = new Map();
  /** The last answer to each query over several components. @type {Map<string, {revision: number, faces: readonly Face[]}>} */
  answers = new Map();
  /** To whose sight reading is confined. @type {Bot | null} */
  bot = null;
  writable = true;
  #lastId = 0;
  /** By identity. @type {Map<string, unknown[]>} */
  #savedValues = new Map();

  /** @param {bigint} seed */
  constructor(seed) {
    this.dice = new SplitMix(seed);
    this.random = randomFrom(this.dice);
    this.root = new EntityState(this, 0, null, this.faces.World);
    this.entities.set(0, this.root);
  }

  /** Undefined if there is none that the reader may see. @param {EntityState} entity @param {Column} column */
  read(entity, column) {
    const value = entity.values[column.index];
    if (value === undefined || this.bot === null) return value;
    return entity.exists && column.reach?.admits(this.bot.player, entity) ? value : undefined;
  }

  /** @param {EntityState} entity @param {Column} column */
  require(entity, column) {
    const value = this.read(entity, column);
    if (value !== undefined) return value;
    const lacks = `${entity} has no "${column.name}"`;
    if (this.bot === null) throw new Misuse(`${lacks}; assign it first, or ask has("${column.name}")`);
    const advice = column.reach ? `ask has("${column.name}") first` : "a bot sees only what a system sends";
    throw new Misuse(`${lacks} that this bot may see; ${advice}`);
  }

  /** @template T @param {Bot | null} bot @param {() => T} reader */
  readOnly(bot, reader) {
    const { bot: outer, writable } = this;
    this.bot = bot;
    this.writable = false;
    try {
      return reader();
    } finally {
      this.bot = outer;
      this.writable = writable;
    }
  }

  requireWritable() {
    if (this.writable) return;
    const advice = this.bot ? "a bot acts through its controls" : "change it in a system";
    throw new Misuse(`a bot, an audience's test, hasTurn and refuses may only read the world; ${advice}`);
  }

  /** The seats of one person share theirs. @param {string | null} identity */
  savedValuesOf(identity) {
    const initial = () => this.declared.saves.all.map((field) => field.initial());
    if (identity === null) return initial();
    const values = this.#savedValues.get(identity) ?? initial();
    this.#savedValues.set(identity, values);
    return values;
  }

  /** @param {ConstructorParameters<typeof PlayerState>[2]} who */
  addPlayer(who) {
    const player = new PlayerState(this, this.#nextId(), who);
    this.entities.set(player.id, player);
    this.#list([...this.players, player]);
    return player;
  }

  /** Takes the player out of play, with all that hangs on them. @param {PlayerState} player */
  removePlayer(player) {
    for (const each of [player, ...player.targeters]) this.setTarget(each, null);
    for (const entity of player.spawned) this.despawn(entity);
    this.#vanish(player);
    this.#list(this.players.filter((other) => other !== player));
  }

  /** For one who has been removed, and whom the host no longer knows either. @param {PlayerState} player */
  forget(player) {
    this.entities.delete(player.id);
    if (player.identity !== null && !this.players.some((other) => other.identity === player.identity))
      this.#savedValues.delete(player.identity);
  }

  /** @param {PlayerState | null} owner */
  spawn(owner) {
    const entity = new EntityState(this, this.#nextId(), owner, this.faces.Entity);
    this.entities.set(entity.id, entity);
    owner?.spawned.add(entity);
    return entity;
  }

  /** @param {EntityState} entity */
  despawn(entity) {
    entity.owner?.spawned.delete(entity);
    this.#vanish(entity);
    this.entities.delete(entity.id);
  }

  /** @param {PlayerState} player @param {PlayerState | null} target */
  setTarget(player, target) {
    player.target?.targeters.splice(player.target.targeters.indexOf(player), 1);
    target?.targeters.push(player);
    player.target = target;
  }

  #nextId() {
    const wraps = this.declared.endless;
    do this.#lastId = wraps && this.#lastId === LAST_ENDLESS_ID ? 1 : this.#lastId + 1;
    while (wraps && this.entities.has(this.#lastId));
    return this.#lastId;
  }

  /** @param {EntityState} entity */
  #vanish(entity) {
    entity.exists = false;
    for (const column of this.columns.all) if (entity.values[column.index] !== undefined) column.dismiss(entity);
  }

  /** @param {PlayerState[]} players */
  #list(players) {
    this.players = players;
    this.playerFaces = Object.freeze(players.map((player) => player.face));
  }
}
