/** Callbacks by topic. What one throws is reported as uncaught, and keeps neither the others nor the connection from going on. */
export class Listeners {
  /** @type {Map<string, Set<Function>>} */
  #byTopic = new Map();

  /** Returns how to stop. @param {string} topic @param {Function} listener */
  add(topic, listener) {
    if (typeof listener !== "function") throw new TypeError("the listener must be a function");
    const all = this.#byTopic.get(topic) ?? new Set();
    this.#byTopic.set(topic, all.add(listener));
    return () => void all.delete(listener);
  }

  /** @param {string} topic @param {unknown[]} details */
  tell(topic, ...details) {
    for (const listener of [...(this.#byTopic.get(topic) ?? [])]) {
      try {
        listener(...details);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
