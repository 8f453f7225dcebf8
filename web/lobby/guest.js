/** Who this browser is, with no sign-up. */
import { local } from "../sdk/saved.js";

const IDENTITY_BYTES = 16;

/** The header that says who is asking. */
export function asGuest() {
  return { "Cabinet-Guest": identity() };
}

/** @returns {string} 32 hex digits, made up once */
function identity() {
  if (!local.load("guest")) {
    const bytes = crypto.getRandomValues(new Uint8Array(IDENTITY_BYTES));
    local.save("guest", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return local.load("guest");
}

/** @returns {string} */
export function savedName() {
  return local.load("name") ?? "";
}

/** @param {string} name */
export function saveName(name) {
  local.save("name", name);
}

/** The key of a room that this browser created. @param {string} code @returns {string | undefined} */
export function roomKey(code) {
  return local.load("rooms")?.find((/** @type {{code: string}} */ room) => room.code === code)?.key;
}

const KEPT_ROOM_KEYS = 50;

/** @param {string} code @param {string} key */
export function saveRoomKey(code, key) {
  local.save("rooms", [{ code, key }, ...(local.load("rooms") ?? [])].slice(0, KEPT_ROOM_KEYS));
}
