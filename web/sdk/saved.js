/** JSON values in the browser's storage. */

/** @param {Storage} storage @param {string} name @returns {CabinetView.Value} null if there is none */
export function load(storage, name) {
  return JSON.parse(storage.getItem(keyOf(name)) ?? "null");
}

/** @param {Storage} storage @param {string} name @param {unknown} value null to forget it */
export function save(storage, name, value) {
  if (value === null) storage.removeItem(keyOf(name));
  else storage.setItem(keyOf(name), JSON.stringify(value));
}

/** Hosts under different prefixes of one origin share its storage. @param {string} name */
function keyOf(name) {
  return `cabinet:${new URL("..", import.meta.url).pathname}:${name}`;
}
