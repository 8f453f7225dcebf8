/** Who this browser is: a guest with no sign-up, an account that is signed in, or in one tab a site's user. */

import { drawSecret } from "../client/secret.js";
import { local, session } from "../sdk/saved.js";
import { siteUser } from "./site.js";

/** The header that says who is asking. @returns {Record<string, string>} */
export function asPlayer() {
  const user = siteUser();
  return user ? { "Cabinet-Token": user.token } : asGuest(account()?.secret ?? guestSecret());
}

/** @param {string} secret */
export function asGuest(secret) {
  return { "Cabinet-Guest": secret };
}

/** The same for signing in. The host does not hold strangers' guesses against the device that claimed an account. */
export function asDevice() {
  return asGuest(local.load("claimedWith") ?? guestSecret());
}

/** The name of an account or a token, which its holder cannot change here. @returns {string | undefined} */
export function fixedName() {
  return (siteUser() ?? account())?.name;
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
  if (siteUser()) return;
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
  return fixedName() ?? local.load("name") ?? "";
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
