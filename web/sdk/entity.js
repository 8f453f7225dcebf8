/** @import { Replica } from "./replica.js" */
/** @import { Track } from "./track.js" */

/** @implements {CabinetView.Entity} */
export class Entity {
  /** By component name. @type {Map<string, Track>} */
  tracks = new Map();
  #replica;

  /** @param {Replica} replica @param {number} id @param {number | undefined} ownerId */
  constructor(replica, id, ownerId) {
    this.#replica = replica;
    this.id = id;
    this.ownerId = ownerId;
  }

  /** @returns {Entity | undefined} */
  get owner() {
    if (this.ownerId !== undefined) return this.#replica.entity(this.ownerId);
    return this.tracks.has("player") ? this : undefined;
  }

  /** @param {string} component */
  has(component) {
    return this.get(component) !== undefined;
  }

  /** @param {string} component */
  get(component) {
    return this.track(component)?.value;
  }

  /** @param {string} component */
  shown(component) {
    const track = this.track(component);
    return track && this.#replica.shown.has(track) ? this.#replica.shown.get(track) : track?.value;
  }

  /** @param {string} component @param {CabinetView.Value} value */
  show(component, value) {
    const track = this.track(component);
    if (track) this.#replica.shown.set(track, value);
  }

  /** @param {string} component */
  knownAt(component) {
    return this.#replica.gameTick(this.#replica.knownAt(this.track(component)));
  }

  /** @param {string} component @returns {Entity[]} */
  owned(component) {
    return this.#replica.with(component).filter((entity) => entity.ownerId === this.id);
  }

  /** @param {string} component */
  track(component) {
    const track = this.tracks.get(component);
    if (!track) this.#replica.component(component);
    return track;
  }
}
