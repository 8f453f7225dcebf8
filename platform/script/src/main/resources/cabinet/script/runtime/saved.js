import { strictPrototype, unknown } from "./expect.js";
import { inspect, SHOWN_BY_NODE, SUMMARY } from "./inspect.js";

/** @import { Preset } from "./declared.js" */
/** @import { PlayerState } from "./entities.js" */

/** `player.saved`, whose properties are the fields of `rules.saves`. */
export class SavedFields {
  #player;

  /** @param {PlayerState} player */
  constructor(player) {
    this.#player = player;
    Object.freeze(Object.defineProperties(this, player.world.declared.savedProperties));
  }

  [SUMMARY]() {
    return { label: "", fields: Object.entries(this) };
  }

  [SHOWN_BY_NODE]() {
    return inspect(this);
  }

  /** @param {Preset} field @returns {PropertyDescriptor & ThisType<SavedFields>} */
  static property(field) {
    return {
      enumerable: true,
      get() {
        return this.#player.knownToBot("saved data").savedValues[field.index];
      },
      set(value) {
        this.#player.world.edits.save(this.#player, field, value);
      },
    };
  }
}

Object.setPrototypeOf(
  SavedFields.prototype,
  strictPrototype((name, fields) => unknown("saved field", name, Object.keys(fields))),
);
