import * as expect from "./expect.js";
import { Misuse } from "./expect.js";

/** The components, inputs, commands, events or options of a script, in the order that the host numbers them. @template {{name: string}} T */
export class Names {
  /** @type {T[]} */
  all = [];
  /** @type {Map<string, T>} */
  #byName = new Map();
  #kind;

  /** @param {string} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  /** @param {unknown} name */
  requireNew(name) {
    const given = expect.text(`the name of each ${this.#kind}`, name);
    if (this.#byName.has(given)) throw new Misuse(`the ${this.#kind} name "${given}" is taken; give each its own`);
    return given;
  }

  /** @param {T} entry */
  add(entry) {
    this.all.push(entry);
    this.#byName.set(entry.name, entry);
    return entry;
  }

  /** @param {string} name */
  get(name) {
    const entry = this.#byName.get(name);
    if (entry !== undefined) return entry;
    throw expect.unknown(this.#kind, expect.text(`the name of the ${this.#kind}`, name), this.names());
  }

  /** At least one. @param {string} method @param {string[]} names */
  some(method, names) {
    if (names.length === 0) throw new Misuse(`${method} takes the name of at least one ${this.#kind}`);
    const entries = [];
    for (let i = 0; i < names.length; i++) entries.push(this.get(names[i]));
    return entries;
  }

  names() {
    return [...this.#byName.keys()];
  }
}
