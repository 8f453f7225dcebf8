import { Entity } from "./entity.js";
import { Track } from "./track.js";

/** @import { EntityRecord, Update } from "./source.js" */

const WORLD = 0;
const KEPT_EVENTS = 512;
/** Ticks on top of a round trip that the host takes to notice a loss and send again. */
const REPAIR_TICKS = 3;

/**
 * What one viewer knows of a match's world.
 * @implements {CabinetView.World}
 */
export class Replica {
  hostTick = 0;
  /** How often it has begun again from nothing. */
  restarts = 0;
  /** @type {CabinetView.GameEvent[]} */
  events = [];
  /** What systems chose to draw this frame. @type {Map<Track, CabinetView.Value>} */
  shown = new Map();
  #schema;
  #components;
  #world = new Entity(this, WORLD, undefined);
  #entities = new Map([[WORLD, this.#world]]);
  /** Losses that the host may not have made good yet, oldest first. @type {{after: number, repairedAt: number}[]} */
  #losses = [];

  /** @param {CabinetView.Schema} schema */
  constructor(schema) {
    this.#schema = schema;
    this.#components = new Map(schema.components.map((component) => [component.name, component]));
  }

  /** @returns {CabinetView.World["phase"]} */
  get phase() {
    return this.#platform("match")?.phase ?? "waiting";
  }

  /** Whether the match has been brought back, and waits for its players or counts down. */
  get standsStill() {
    return this.phase === "running" && typeof this.#platform("match").startsIn === "number";
  }

  get me() {
    return this.entity(this.#platform("you")?.player);
  }

  get target() {
    return this.entity(this.#platform("you")?.target);
  }

  get players() {
    return this.with("player").sort((a, b) => a.id - b.id);
  }

  get entities() {
    return [...this.#entities.values()];
  }

  /** @param {string} component */
  get(component) {
    return this.#world.get(component);
  }

  /** @param {number} id */
  entity(id) {
    return this.#entities.get(id);
  }

  /** @param {string} component */
  with(component) {
    return this.entities.filter((entity) => entity.has(component));
  }

  /** @param {string} name */
  component(name) {
    const component = this.#components.get(name);
    if (!component) throw new TypeError(`"${name}" is not among the components: ${[...this.#components.keys()]}`);
    return component;
  }

  /** The host tick that is the game's tick 0. @returns {number} */
  get startedAt() {
    return this.phase === "waiting" ? this.hostTick : (this.#platform("match").startedAt ?? this.hostTick);
  }

  /** @param {number} hostTick */
  gameTick(hostTick) {
    return this.phase === "waiting" ? 0 : Math.max(0, hostTick - this.startedAt);
  }

  /**
   * The last host tick at which a track's value is sure. Silence means no change, except while a change may be
   * waiting for its priority's turn, or may have been in a lost packet.
   * @param {Track | undefined} track
   */
  knownAt(track) {
    const heardAt = track?.samples.at(-1)?.tick;
    if (!track || heardAt === undefined) return this.hostTick;
    const completeAt = this.#losses.find((loss) => loss.after >= heardAt)?.after ?? this.hostTick;
    return Math.max(heardAt, completeAt - (track.component.everyTicks - 1));
  }

  /** @param {Update} update */
  apply(update) {
    if (update.reset) {
      this.#clear();
      this.restarts++;
    }
    const previousTick = this.hostTick;
    this.hostTick = update.tick;
    this.#losses = this.#losses.filter((loss) => loss.repairedAt > update.tick);
    if (update.lost && !update.reset) {
      const roundTrip = ((update.roundTripMs ?? 0) * this.#schema.tickRate) / 1000;
      this.#losses.push({ after: previousTick, repairedAt: update.tick + roundTrip + REPAIR_TICKS });
    }

    const tracks = update.records.map((record) => this.#store(record, previousTick));
    for (const track of new Set(tracks.filter((each) => each.component.codec.large))) track.joinSegments(update.tick);
    for (const { name, entity, owner, value } of update.events) {
      const subject = this.entity(entity) ?? new Entity(this, entity, owner);
      this.events.push({ name, entity: subject, value, tick: this.gameTick(update.tick) });
    }
    this.events.splice(0, this.events.length - KEPT_EVENTS);
  }

  /** The update that makes another replica equal to this one. @returns {Update} */
  snapshot() {
    const tracks = this.entities.flatMap((entity) => [...entity.tracks.values()]);
    return { tick: this.hostTick, reset: true, records: tracks.flatMap((t) => [...t.records.values()]), events: [] };
  }

  endFrame() {
    this.events = [];
    this.shown.clear();
  }

  /** @param {EntityRecord} record @param {number} previousTick */
  #store(record, previousTick) {
    const entity = this.entity(record.entity) ?? new Entity(this, record.entity, record.owner);
    const track = entity.tracks.get(record.component) ?? new Track(this.component(record.component));
    track.apply(record, this.hostTick, previousTick);
    if (track.records.size > 0) entity.tracks.set(record.component, track);
    else entity.tracks.delete(record.component);
    if (entity.tracks.size > 0) this.#entities.set(entity.id, entity);
    else if (entity.id !== WORLD) this.#entities.delete(entity.id);
    return track;
  }

  #clear() {
    for (const entity of this.#entities.values()) entity.tracks.clear();
    this.#entities = new Map([[WORLD, this.#world]]);
    this.#losses = [];
  }

  /** @param {"match" | "you"} component */
  #platform(component) {
    return this.#world.tracks.get(component)?.value;
  }
}
