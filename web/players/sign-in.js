/** The two ways into an account: by its password, and by its recovery code. */
import { h } from "preact";
import { asDevice, noteAccount, noteRecoveryCode } from "../lobby/guest.js";
import { doorway } from "../lobby/public-pages.js";
import { request } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { AccountForm, field, nameField, newPasswordField, passwordField } from "./forms.js";

const { a, p } = tags;

/** @param {{ended: boolean}} props whether the host has just ended this device's session */
export function SignInPage({ ended }) {
  const send = (/** @type {object} */ typed) => enter("api/sign-in", typed);
  return doorway("Sign in", [
    ended && p({ role: "status" }, "This device has been signed out."),
    h(AccountForm, { verb: "Sign in", send }, nameField(), passwordField()),
    p({ class: "dim" }, "What you have played here as a guest stays with that guest, who is back when you sign out."),
    a({ href: "#/recovery" }, "Forgot your password?"),
  ]);
}

export function RecoveryPage() {
  const send = (/** @type {object} */ typed) => enter("api/recovery", typed);
  return doorway("Recovery", [
    h(
      AccountForm,
      { verb: "Set the password", send },
      nameField(),
      field("Recovery code", "recoveryCode", { autocomplete: "off" }),
      newPasswordField("newPassword"),
    ),
    p(
      { class: "dim" },
      "This signs out your other devices. If you have lost the code too, this host's admin can give you a new one.",
    ),
  ]);
}

/** @param {string} path @param {object} typed */
async function enter(path, typed) {
  const { name, secret, recoveryCode } = await request("POST", path, typed, asDevice());
  noteAccount(name, secret);
  noteRecoveryCode(recoveryCode ?? null);
  location.hash = "#/profile";
}
