/** Who this browser is: a guest with no sign-up, or an account that is signed in. */
import { local, session } from "../sdk/saved.js";

const SECRET_BYTES = 16;

/** The header that says who is asking. */
export function asGuest(secret = account()?.secret ?? guestSecret()) {
  return { "Cabinet-Guest": secret };
}

/** The same for signing in. The host does not hold strangers' guesses against the device that claimed an account. */
export function asDevice() {
  return asGuest(local.load("claimedWith") ?? guestSecret());
}

/** 32 hex digits. */
export function drawSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {{name: string, secret: string} | undefined} */
export function account() {
  return local.load("account") ?? undefined;
}

/** With no secret, it is this browser's own player who has the name. @param {string} name @param {string | null} [secret] */
export function noteAccount(name, secret) {
  if (secret) local.save("seats", null);
  if (!secret && !account()) {
    local.save("claimedWith", guestSecret());
    local.save("guest", null);
  }
  local.save("account", { name, secret: secret ?? account()?.secret ?? local.load("claimedWith") });
}

/** Forgets whoever this browser is now. Behind an account, it is again the guest that it was before, or a new one. */
export function forgetPlayer() {
  for (const key of account() ? ["account", "seats"] : ["guest", "name", "seats"]) local.save(key, null);
  noteRecoveryCode(null);
}

/** This tab keeps a new recovery code until its owner says that they have it. @param {string | null} code */
export function noteRecoveryCode(code) {
  session.save("recoveryCode", code);
}

/** @returns {string | null | undefined} */
export function unsavedRecoveryCode() {
  return session.load("recoveryCode");
}

/** @returns {string} */
function guestSecret() {
  if (!local.load("guest")) local.save("guest", drawSecret());
  return local.load("guest");
}

/** @returns {string} */
export function savedName() {
  return account()?.name ?? local.load("name") ?? "";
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
