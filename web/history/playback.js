import { RecordedWorld } from "./recorded-world.js";
import { entriesOf, KIND } from "./replay-file.js";

/** @import { Source, Update } from "../sdk/source.js" */
/** @import { Entry, ReplayFile } from "./replay-file.js" */

/**
 * Feeds a view from a replay, as a connection does from a match. Blocks inflate asynchronously, so the methods only
 * say what is wanted, and one loop brings the world there.
 * @implements {Source}
 */
export class Playback {
  /** @type {CabinetView.Role} */
  role = "replay";
  playing = false;
  speed = 1;
  /** @type {Set<(update: Update) => void>} */
  #listeners = new Set();
  #blocks;
  #world;
  /** The tick that the world is at, the next block to read, and what is left of the last one, reversed. */
  #tick = 0;
  #next = 0;
  /** @type {Entry[]} */
  #entries = [];
  #mustSeek = true;
  /** @type {Promise<void> | undefined} */
  #working;

  /** Throws if the replay was cut before its first second. @param {ReplayFile} file */
  constructor({ header, blocks }) {
    if (blocks.length < 2) throw new RangeError("Nothing of this match has been recorded.");
    this.schema = header.schema;
    this.#blocks = blocks;
    this.#world = new RecordedWorld(header.schema);
    this.first = blocks[0].to + 1;
    this.last = blocks[blocks.length - 1].to;
    /** The tick to be at, with a fraction while playing. */
    this.position = this.first;
  }

  /** Those in the match now, by ID. */
  get players() {
    return [...this.#world.players].filter(([, player]) => player.status !== "left").sort(([a], [b]) => a - b);
  }

  get followed() {
    return this.#world.me;
  }

  /** @param {(update: Update) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    void this.seek(this.position);
    return () => void this.#listeners.delete(listener);
  }

  hold() {}

  command() {}

  /** @param {number} playerId */
  follow(playerId) {
    this.#world.wanted = playerId;
    return this.#work();
  }

  /** Resolves once the listeners have been told. @param {number} tick */
  seek(tick) {
    this.position = Math.max(this.first, Math.min(this.last, Math.floor(tick)));
    this.#mustSeek = true;
    return this.#work();
  }

  /** @param {boolean} playing @param {number} speed */
  run(playing, speed = this.speed) {
    const again = playing && this.position >= this.last;
    Object.assign(this, { playing, speed });
    return again ? this.seek(this.first) : this.#work();
  }

  /** Lets time pass. @param {number} seconds */
  async advance(seconds) {
    if (!this.playing) return;
    this.position = Math.min(this.last, this.position + seconds * this.speed * this.schema.tickRate);
    this.playing = this.position < this.last;
    if (this.#tick + 1 <= this.position) await this.#work();
  }

  #work() {
    this.#working ??= this.#catchUp();
    return this.#working;
  }

  async #catchUp() {
    // Lets `#working` be set first, and several wishes of one moment be met together.
    await Promise.resolve();
    try {
      do {
        if (this.#mustSeek) await this.#jump();
        else if (this.#tick + 1 > this.position || (await this.#step())) this.#tell(false);
      } while (this.#mustSeek || this.#tick + 1 <= this.position);
    } finally {
      this.#working = undefined;
    }
  }

  /** Starts again from the last keyframe. A position in a gap moves on to the gap's end. */
  async #jump() {
    this.#mustSeek = false;
    const blocks = this.#blocks;
    const end = blocks.findIndex((block) => block.to >= Math.floor(this.position));
    const goal = Math.max(Math.floor(this.position), blocks[end].from);
    if (goal > this.position) this.position = goal;
    const start = blocks.findLastIndex((block, i) => block.keyframe && i <= end);
    const inflated = await Promise.all(blocks.slice(start, end + 1).map(entriesOf));

    const { wanted, me } = this.#world;
    this.#world = Object.assign(new RecordedWorld(this.schema), { wanted, me: wanted ?? me });
    for (const entry of inflated[0]) this.#world.apply(entry);
    this.#tick = blocks[start].to;
    this.#next = end + 1;
    this.#entries = inflated.slice(1).flat().reverse();
    while (this.#tick < goal) this.#applyTick();
    this.#tell(true);
  }

  /** Returns false, having asked for a jump, at a gap. */
  async #step() {
    while (this.#entries.length === 0) {
      const block = this.#blocks[this.#next++];
      if (block.from !== this.#tick) {
        this.#mustSeek = true;
        return false;
      }
      if (!block.keyframe) this.#entries = (await entriesOf(block)).reverse();
    }
    this.#applyTick();
    return true;
  }

  #applyTick() {
    for (let entry = this.#entries.pop(); entry && entry.kind !== KIND.tick; entry = this.#entries.pop()) {
      this.#world.apply(entry);
    }
    this.#tick++;
  }

  /** @param {boolean} reset */
  #tell(reset) {
    const { records, events } = this.#world.takeNews(this.#tick);
    const speed = this.playing ? this.speed : 0;
    // A jump skips the events on its way, but the start of the match has no way before it.
    const skipped = reset && this.#tick > this.first;
    const update = { tick: this.#tick, records, events: skipped ? [] : events, reset, speed };
    for (const listener of this.#listeners) listener(update);
  }
}
