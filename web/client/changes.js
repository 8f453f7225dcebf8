import { Listeners } from "./listeners.js";

/** @import { Entity } from "../sdk/entity.js" */
/** @import { Replica } from "../sdk/replica.js" */
/** @import { Update } from "../sdk/source.js" */

/** @typedef {"add" | "change" | "remove"} Kind */
/** @typedef {{entity: Entity, values: Map<string, CabinetView.Value>}} Told what listeners have heard of one entity */

const WORLD = 0;

/** Turns a replica's updates into callbacks: of one component, or of whole entities. The world itself is not one of those. */
export class Changes {
  #replica;
  #listeners = new Listeners();
  /** By ID. @type {Map<number, Told>} */
  #told = new Map();

  /** @param {Replica} replica */
  constructor(replica) {
    this.#replica = replica;
  }

  /** One that listens for adding first hears of all that is there. @param {Kind} kind @param {string | Function} component @param {Function} [listener] */
  listen(kind, component, listener) {
    const [name, callback] =
      typeof component === "string" ? [this.#replica.component(component).name, listener] : ["", component];
    const stop = this.#listeners.add(`${kind} ${name}`, /** @type {Function} */ (callback));
    for (const { entity, values } of kind === "add" ? [...this.#told.values()] : []) {
      if (name ? values.has(name) : entity.id !== WORLD) callback?.(entity, values.get(name));
    }
    return stop;
  }

  /** Once the replica has applied all of it, so that a listener never sees half. @param {Update} update */
  after(update) {
    if (update.reset) {
      for (const told of [...this.#told.values()]) this.#compare(told.entity.id, undefined, [...told.values.keys()]);
    }
    /** @type {Map<number, Set<string>>} */
    const touched = new Map();
    for (const { entity, component } of update.records)
      touched.set(entity, (touched.get(entity) ?? new Set()).add(component));
    for (const [id, components] of touched) this.#compare(id, this.#replica.entity(id), [...components]);
  }

  /** @param {number} id @param {Entity | undefined} now @param {string[]} components */
  #compare(id, now, components) {
    const known = this.#told.get(id);
    const told = known ?? (now && { entity: now, values: new Map() });
    if (!told) return;
    told.entity = now ?? told.entity;
    const { entity, values } = told;
    const changes = components
      .map((name) => ({ name, value: now?.get(name), before: values.get(name) }))
      .filter(({ value, before }) => !isSame(value, before));
    if (changes.length === 0) return;

    /** @param {Kind} kind @param {unknown[]} details */
    const tellOfEntity = (kind, ...details) => id !== WORLD && this.#listeners.tell(`${kind} `, entity, ...details);
    this.#told.set(id, told);
    if (!known) tellOfEntity("add");
    for (const { name, value, before } of changes) {
      if (value === undefined) values.delete(name);
      else values.set(name, value);
      if (before === undefined) this.#listeners.tell(`add ${name}`, entity, value);
      else if (value === undefined) this.#listeners.tell(`remove ${name}`, entity, before);
      else this.#listeners.tell(`change ${name}`, entity, value, before);
    }
    if (values.size === 0) {
      this.#told.delete(id);
      tellOfEntity("remove");
    } else if (known) {
      const names = changes.map(({ name }) => name);
      tellOfEntity("change", names);
    }
  }
}

/** A value that is sent again, beside one that changed, arrives as a new object. @param {CabinetView.Value} a @param {CabinetView.Value} b @returns {boolean} */
function isSame(a, b) {
  if (a === b || !a || !b || typeof a !== "object") return a === b;
  if (typeof a.every === "function")
    return (
      a.length === b.length && a.every((/** @type {unknown} */ each, /** @type {number} */ i) => isSame(each, b[i]))
    );
  return Object.keys(a).every((field) => isSame(a[field], b[field]));
}
