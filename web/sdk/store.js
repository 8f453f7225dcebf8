/**
 * JSON values by name.
 * @typedef {object} Store
 * @property {(name: string) => CabinetView.Value} load null if there is none
 * @property {(name: string, value: unknown) => void} save null to forget it
 */

/** `local` is shared by this browser's tabs, and `session` is this tab's own. @param {string} prefix of their keys */
export function browserStores(prefix) {
  return { local: storeIn(() => localStorage, prefix), session: storeIn(() => sessionStorage, prefix) };
}

/** @returns {Store} */
export function memoryStore() {
  const values = new Map();
  return { load: (name) => values.get(name) ?? null, save: (name, value) => void values.set(name, value) };
}

/**
 * Where storage is blocked or full, the values last as long as the page.
 * @param {() => Storage} storage throws where it is blocked @param {string} prefix @returns {Store}
 */
function storeIn(storage, prefix) {
  /** @type {Map<string, string>} */
  const unstored = new Map();
  return {
    load(name) {
      try {
        return JSON.parse(unstored.get(name) ?? storage().getItem(prefix + name) ?? "null");
      } catch {
        return null;
      }
    },
    save(name, value) {
      try {
        if (value === null) storage().removeItem(prefix + name);
        else storage().setItem(prefix + name, JSON.stringify(value));
        unstored.delete(name);
      } catch {
        unstored.set(name, JSON.stringify(value));
      }
    },
  };
}
