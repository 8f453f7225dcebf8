/** JSON values in the browser's storage. Where that is blocked or full, they last as long as the page. */

/** Shared by this browser's tabs. */
export const local = savedIn(() => localStorage);
/** This tab's own. */
export const session = savedIn(() => sessionStorage);

/** @param {() => Storage} storage throws where storage is blocked */
function savedIn(storage) {
  /** @type {Map<string, string>} */
  const unstored = new Map();
  return {
    /** @param {string} name @returns {CabinetView.Value} null if there is none */
    load(name) {
      try {
        return JSON.parse(unstored.get(name) ?? storage().getItem(keyOf(name)) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} name @param {unknown} value null to forget it */
    save(name, value) {
      try {
        if (value === null) storage().removeItem(keyOf(name));
        else storage().setItem(keyOf(name), JSON.stringify(value));
        unstored.delete(name);
      } catch {
        unstored.set(name, JSON.stringify(value));
      }
    },
  };
}

/** Hosts under different prefixes of one origin share its storage. @param {string} name */
function keyOf(name) {
  return `cabinet:${new URL("..", import.meta.url).pathname}:${name}`;
}
