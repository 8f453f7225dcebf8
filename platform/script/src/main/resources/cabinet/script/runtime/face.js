// A face is the object that a script holds of the world, an entity or a player. Its state stays out of the script's reach.
import { Misuse, not, strictPrototype, unknown } from "./expect.js";
import { inspect, SHOWN_BY_NODE, SUMMARY } from "./inspect.js";

/** @import { Column } from "./column.js" */
/** @import { EntityState, PlayerState } from "./entities.js" */

export class Face {
  #state;

  /** @param {EntityState} state */
  constructor(state) {
    this.#state = state;
  }

  [SUMMARY]() {
    const state = this.#state;
    const { world } = state;
    const shown = world.columns.all.filter((column) => world.read(state, column) !== undefined);
    return { label: state.toString(), fields: shown.map((column) => [column.name, state.values[column.index]]) };
  }

  [SHOWN_BY_NODE]() {
    return inspect(this);
  }

  /** @param {Face} face */
  static state(face) {
    return face.#state;
  }

  /** @param {unknown} value */
  static is(value) {
    return typeof value === "object" && value !== null && #state in value;
  }

  /** A component as a property. @param {Column} column @returns {PropertyDescriptor & ThisType<Face>} */
  static property(column) {
    const { index } = column;
    return {
      get() {
        const state = this.#state;
        const value = state.values[index];
        return value !== undefined && state.world.bot === null ? value : state.world.require(state, column);
      },
      set(value) {
        const state = this.#state;
        state.world.edits.set(state, column, value);
      },
    };
  }
}

Object.setPrototypeOf(
  Face.prototype,
  strictPrototype((name, face, assigning) => {
    if (!Face.is(face)) return new Misuse(`there is no member "${name}"`);
    const { columns, declared } = Face.state(face).world;
    if (declared.saves.names().includes(name)) return new Misuse(`"${name}" is saved data; write player.saved.${name}`);
    const components = columns.names();
    if (assigning) return unknown("component", name, components);
    return unknown("component or member", name, new Set([...components, ...membersOf(face)]));
  }),
);

/** The names on an object and its classes. @param {object} face @returns {string[]} */
export function membersOf(face) {
  if (face === Face.prototype) return [];
  const own = Object.getOwnPropertyNames(face).filter((name) => name !== "constructor");
  return [...own, ...membersOf(Object.getPrototypeOf(face))];
}

/**
 * What stands behind a value that must be an entity, or a player.
 * @template {"entity" | "player"} Kind
 * @param {string} where @param {Kind} kind @param {any} value
 * @returns {Kind extends "player" ? PlayerState : EntityState}
 */
export function stateOf(where, kind, value) {
  const state = Face.is(value) ? Face.state(value) : undefined;
  if (state && state.id !== 0 && (kind === "entity" || state.owner === state)) return /** @type {any} */ (state);
  let advice;
  if (value === null || value === undefined) advice = "where there may be none, use optional()";
  if (typeof value === "number") advice = `give the ${kind} itself, not its id`;
  throw not(where, kind === "player" ? "a player" : "an entity", value, advice);
}
