/** Who this browser is, with no sign-up. */
import { load, save } from "../sdk/saved.js";

const IDENTITY_BYTES = 16;

/** @returns {string} 32 hex digits, made up once */
export function identity() {
  if (!load(localStorage, "guest")) {
    const bytes = crypto.getRandomValues(new Uint8Array(IDENTITY_BYTES));
    save(localStorage, "guest", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return load(localStorage, "guest");
}

/** @returns {string} */
export function savedName() {
  return load(localStorage, "name") ?? "";
}

/** @param {string} name */
export function saveName(name) {
  save(localStorage, "name", name);
}

/** The key of a room that this browser created. @param {string} code @returns {string | undefined} */
export function roomKey(code) {
  return load(localStorage, "rooms")?.find((/** @type {{code: string}} */ room) => room.code === code)?.key;
}

const KEPT_ROOM_KEYS = 50;

/** @param {string} code @param {string} key */
export function saveRoomKey(code, key) {
  save(localStorage, "rooms", [{ code, key }, ...(load(localStorage, "rooms") ?? [])].slice(0, KEPT_ROOM_KEYS));
}
