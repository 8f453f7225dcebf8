import { Reader } from "../sdk/bytes.js";
import { decode } from "../sdk/codec.js";
import { readRecord, subject } from "../sdk/inbox.js";
import { KIND } from "./replay-file.js";

/** @import { EntityRecord, EventRecord } from "../sdk/source.js" */
/** @import { Entry } from "./replay-file.js" */

/**
 * A record as it was last written. Its value stays bytes until somebody is shown it.
 * @typedef {{entity: number, owner?: number, index: number, chunk?: number, body: Uint8Array}} Kept
 */

const WORLD = 0;
/** Above the chunks of any grid, and the segments of any large value. */
const MAX_CHUNKS = 2048;

/** Everything that a replay says of the match at one tick, and the part of it that one player saw. */
export class RecordedWorld {
  /** By ID. @type {Map<number, {name: string, team: number, status: string}>} */
  players = new Map();
  /** Whom to follow whenever they are in the match. @type {number | undefined} */
  wanted;
  /** Who is followed now. @type {number | undefined} */
  me;
  #schema;
  /** @type {Map<number, Kept>} */
  #records = new Map();
  /** Where a predicate decides: who sees a record, by the key of its first chunk. @type {Map<number, number[]>} */
  #seenBy = new Map();
  /** @type {Map<number, number>} */
  #targets = new Map();
  /** Who hears the next event of a team or a predicate. @type {number[]} */
  #heardBy = [];
  /** What the view has been given. @type {Map<number, Kept>} */
  #shown = new Map();
  /** The keys to look at again. @type {Set<number>} */
  #touched = new Set();
  /** What the view's share last depended on, beside the records. */
  #standpoint = "";
  /** @type {EventRecord[]} */
  #events = [];

  /** @param {CabinetView.Schema} schema */
  constructor(schema) {
    this.#schema = schema;
  }

  /** @param {Entry} entry */
  apply({ kind, index, body }) {
    if (kind === KIND.record || kind === KIND.gone) {
      this.#store(index, body, kind === KIND.record);
    } else if (kind === KIND.event) {
      this.#hear(index, body);
    } else if (kind === KIND.heardBy) {
      this.#heardBy = idsIn(body);
    } else if (kind === KIND.target) {
      const [player, target] = idsIn(body);
      this.#targets.set(player, target);
    } else if (kind === KIND.seenBy) {
      const [entity, ...players] = idsIn(body);
      const first = this.#key(entity, index);
      this.#seenBy.set(first, players);
      for (let key = first; key < first + MAX_CHUNKS && this.#records.has(key); key++) this.#touched.add(key);
    }
  }

  /** What the followed player has been sent since the last call. @param {number} tick */
  takeNews(tick) {
    const records = this.#takeStandpoint(tick);
    for (const key of this.#touched) {
      const now = this.#records.get(key);
      const before = this.#shown.get(key);
      if (now && this.#sees(now)) {
        if (now !== before) records.push(this.#decode(now, true));
        this.#shown.set(key, now);
      } else if (before) {
        records.push(this.#decode(before, false));
        this.#shown.delete(key);
      }
    }
    this.#touched.clear();
    return { records, events: this.#events.splice(0) };
  }

  /** The `you` record, if it or the teams changed; everything is then looked at again. @param {number} tick */
  #takeStandpoint(tick) {
    const present = [...this.players].filter(([, player]) => player.status !== "left").map(([id]) => id);
    this.me = [this.wanted, this.me, present[0]].find((id) => id !== undefined && present.includes(id));
    const target = this.#targets.get(this.me ?? WORLD) || null;
    const standpoint = [this.me, target, ...[...this.players.values()].map((player) => player.team)].join();
    /** @type {EntityRecord[]} */
    const records = [];
    if (standpoint === this.#standpoint) return records;
    this.#standpoint = standpoint;
    for (const key of this.#records.keys()) this.#touched.add(key);
    const value = { player: this.me ?? null, target, spectator: true, commands: 0, since: tick };
    records.push({ entity: WORLD, component: "you", value });
    return records;
  }

  /** @param {number} index @param {Uint8Array} body @param {boolean} present */
  #store(index, body, present) {
    const { name, codec } = this.#schema.components[index];
    const reader = new Reader(body);
    const { entity, owner } = subject(reader);
    const chunk = codec.type === "grid" ? reader.number("u8") : codec.large && reader.varint();
    const key = this.#key(entity, index) + (chunk ?? 0);
    this.#touched.add(key);
    if (present) {
      this.#records.set(key, { entity, owner, index, chunk, body });
      if (name === "player") this.players.set(entity, decode(codec, reader));
    } else {
      this.#records.delete(key);
      this.#seenBy.delete(key);
      if (name === "player") this.players.delete(entity);
    }
  }

  /** @param {number} index @param {Uint8Array} body */
  #hear(index, body) {
    const { name, audience, codec } = this.#schema.events[index];
    const reader = new Reader(body);
    const { entity, owner } = subject(reader);
    if (!this.#admits(audience === "team" ? "where" : audience, owner ?? entity, this.#heardBy)) return;
    this.#events.push({ name, entity, owner, value: decode(codec, reader) });
  }

  /** @param {Kept} record */
  #sees({ entity, owner, index }) {
    const listed = this.#seenBy.get(this.#key(entity, index));
    return this.#admits(this.#schema.components[index].audience, owner ?? entity, listed);
  }

  /** @param {string} audience @param {number} owner the entity itself if it has none @param {number[]} [listed] */
  #admits(audience, owner, listed) {
    const { me, players } = this;
    if (audience === "everyone") return true;
    if (me === undefined || audience === "screens") return false;
    if (audience === "where") return listed?.includes(me) ?? false;
    if (audience === "team") return players.get(owner)?.team === players.get(me)?.team;
    return owner === me || (audience === "targeters" && owner !== WORLD && owner === this.#targets.get(me));
  }

  /** @param {Kept} record @param {boolean} present @returns {EntityRecord} */
  #decode({ index, body }, present) {
    return readRecord(this.#schema.components[index], new Reader(body), present);
  }

  /** @param {number} entity @param {number} index */
  #key(entity, index) {
    return (entity * this.#schema.components.length + index) * MAX_CHUNKS;
  }
}

/** @param {Uint8Array} body */
function idsIn(body) {
  const ids = [];
  for (const reader = new Reader(body); !reader.done; ) ids.push(reader.varint());
  return ids;
}
