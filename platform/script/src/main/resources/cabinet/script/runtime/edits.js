import {
  DESPAWN,
  DISMISS,
  EMIT,
  END,
  MARK_OUT,
  RECALL,
  REMOVE,
  SAVE,
  SAY,
  SET,
  SET_CLOSED,
  SET_TARGET,
  SET_TEAM,
  SPAWN,
  WISH_TO_START,
} from "./codes.js";
import { Misuse } from "./expect.js";
import { NumberWriter, numbersOfText } from "./numbers.js";

/** @import { Reach } from "./audiences.js" */
/** @import { Column } from "./column.js" */
/** @import { Event, Preset } from "./declared.js" */
/** @import { EntityState, PlayerState } from "./entities.js" */
/** @import { World } from "./world.js" */

/**
 * For a test, which has no host.
 * @typedef {object} Listener
 * @property {(entity: EntityState, event: Event, value: unknown) => void} emitted
 * @property {(player: PlayerState) => void} markedOut
 * @property {(player: PlayerState, reason: string) => void} dismissed
 * @property {(closed: boolean) => void} setClosed
 * @property {(only: PlayerState | null, text: string) => void} said
 * @property {() => void} wishedToStart
 * @property {() => void} ended
 */

/** Far above what a match can send, so that only a runaway loop meets it. */
const MAX_ENTITIES = 100_000;
const SEERS_IN_A_NUMBER = 32;

/** The game's changes to its world. Each is checked, made, and written down for the host to repeat. */
export class Edits {
  out = new NumberWriter();
  /** @type {Listener | null} */
  listener = null;
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** @param {EntityState} entity @param {Column} column @param {unknown} value */
  set(entity, column, value) {
    if (!this.#world.writable) this.#world.requireWritable();
    const before = entity.values[column.index];
    if (value === before && before !== undefined && column.frozen) return;
    const { out } = this;
    out.begin(SET, entity.id, column.index);
    const copy = column.take(value, out, before);
    // The usual write makes no further call, which the interpreter would pay dearly for.
    if (entity.exists || isMirrored(entity)) out.kept = out.length;
    if (before !== undefined && column.tree === null) entity.values[column.index] = copy;
    else column.store(entity, copy);
  }

  /** @param {EntityState} entity @param {Column} column */
  remove(entity, column) {
    this.#world.requireWritable();
    if (entity.values[column.index] === undefined) return;
    if (isMirrored(entity)) this.#note(REMOVE, entity.id, column.index);
    column.store(entity, undefined);
  }

  /** @param {PlayerState | null} owner */
  spawn(owner) {
    this.#world.requireWritable();
    if (owner?.exists === false) throw new Misuse(`${owner} has left and cannot spawn; ask exists first`);
    if (this.#world.entities.size >= MAX_ENTITIES) {
      throw new Misuse(`a world holds at most ${MAX_ENTITIES} entities; despawn old ones`);
    }
    this.#note(SPAWN, owner?.id ?? 0, 0);
    return this.#world.spawn(owner);
  }

  /** @param {EntityState} entity */
  despawn(entity) {
    this.#world.requireWritable();
    if (!entity.exists) return;
    this.#note(DESPAWN, entity.id, 0);
    this.#world.despawn(entity);
  }

  /** @param {EntityState} entity @param {Event} event @param {unknown} value */
  emit(entity, event, value) {
    this.#world.requireWritable();
    const { out } = this;
    if (!isMirrored(entity)) this.#recall(entity, event.reach.range?.position);
    out.begin(EMIT, entity.id, event.index);
    const copy = event.take(value, out);
    if (event.reach.audience.kind === "where") this.writeSeers(event.reach, entity);
    out.keep();
    this.listener?.emitted(entity, event, copy);
  }

  /** @param {PlayerState} player @param {Preset} field @param {unknown} value */
  save(player, field, value) {
    this.#world.requireWritable();
    this.out.begin(SAVE, player.id, field.index);
    player.savedValues[field.index] = field.take(value, this.out);
    if (isMirrored(player)) this.out.keep();
  }

  /** @param {PlayerState} player @param {number} team */
  setTeam(player, team) {
    this.#world.requireWritable();
    if (isMirrored(player)) this.#note(SET_TEAM, player.id, team);
    player.team = team;
  }

  /** @param {PlayerState} player @param {PlayerState | null} chosen */
  setTarget(player, chosen) {
    this.#world.requireWritable();
    const target = chosen?.exists && player.exists ? chosen : null;
    if (target === player.target) return;
    this.#note(SET_TARGET, player.id, target?.id ?? 0);
    this.#world.setTarget(player, target);
  }

  /** @param {PlayerState} player */
  markOut(player) {
    this.#world.requireWritable();
    if (isMirrored(player)) this.#note(MARK_OUT, player.id, 0);
    this.listener?.markedOut(player);
  }

  /** @param {PlayerState} player @param {string} reason */
  dismiss(player, reason) {
    this.#world.requireWritable();
    if (player.exists) this.#noteText(DISMISS, player.id, reason);
    this.listener?.dismissed(player, reason);
  }

  /** @param {boolean} closed to newcomers */
  setClosed(closed) {
    this.#world.requireWritable();
    this.#note(SET_CLOSED, 0, Number(closed));
    this.listener?.setClosed(closed);
  }

  /** @param {PlayerState | null} only @param {string} text */
  say(only, text) {
    this.#world.requireWritable();
    if (only?.exists === false) return;
    this.#noteText(SAY, only?.id ?? 0, text);
    this.listener?.said(only, text);
  }

  wishToStart() {
    this.#world.requireWritable();
    this.#note(WISH_TO_START, 0, 0);
    this.listener?.wishedToStart();
  }

  end() {
    this.#world.requireWritable();
    this.#note(END, 0, 0);
    this.listener?.ended();
  }

  /** A bit for each player, set if the reach admits them. @param {Reach} reach @param {EntityState} entity */
  writeSeers(reach, entity) {
    const { players } = this.#world;
    for (let first = 0; first < players.length; first += SEERS_IN_A_NUMBER) {
      let bits = 0;
      for (let i = 0; i < SEERS_IN_A_NUMBER && first + i < players.length; i++) {
        if (reach.admits(players[first + i], entity)) bits |= 1 << i;
      }
      this.out.push(bits);
    }
  }

  /** Gives the host what it needs to find the audience of an entity that it has forgotten. @param {EntityState} entity @param {Column | undefined} position */
  #recall(entity, position) {
    this.#note(RECALL, entity.id, entity.owner && isMirrored(entity.owner) ? entity.owner.id : 0);
    if (!position || entity.values[position.index] === undefined) return;
    this.out.begin(SET, entity.id, position.index);
    position.take(entity.values[position.index], this.out);
    this.out.keep();
  }

  /** @param {number} what @param {number} id @param {string} text */
  #noteText(what, id, text) {
    this.out.begin(what, id, 0);
    for (const number of numbersOfText(text)) this.out.push(number);
    this.out.keep();
  }

  /** @param {number} what @param {number} id @param {number} detail */
  #note(what, id, detail) {
    this.out.begin(what, id, detail);
    this.out.keep();
  }
}

/** The host forgets what is despawned, and some of the players who have left. @param {EntityState} entity */
function isMirrored(entity) {
  return entity.exists || entity.world.entities.get(entity.id) === entity;
}
