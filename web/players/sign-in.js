/** The two ways into an account: by its password, and by its recovery code. */
import { h } from "preact";
import { useState } from "preact/hooks";
import { asDevice, noteAccount } from "../lobby/guest.js";
import { doorway } from "../lobby/public-pages.js";
import { request } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { AccountForm, field, nameField, newPasswordField, passwordField, recoveryNotice } from "./forms.js";

const { a, p } = tags;

/** @param {{ended: boolean}} props whether the host has just ended this device's session */
export function SignInPage({ ended }) {
  const send = (/** @type {object} */ typed) => enter("api/sign-in", typed).then(toProfile);
  return doorway("Sign in", [
    ended && p({ role: "status" }, "This device has been signed out."),
    h(AccountForm, { verb: "Sign in", send }, nameField(), passwordField()),
    p({ class: "dim" }, "What you have played here as a guest stays with that guest, who is back when you sign out."),
    a({ href: "#/recovery" }, "Forgot your password?"),
  ]);
}

export function RecoveryPage() {
  const [nextCode, setNextCode] = useState("");
  if (nextCode) return doorway("You are in", recoveryNotice(nextCode, toProfile));
  const send = (/** @type {object} */ typed) => enter("api/recovery", typed).then(setNextCode);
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

/** Returns the new recovery code, if there is one. @param {string} path @param {object} typed @returns {Promise<string>} */
async function enter(path, typed) {
  const { name, secret, recoveryCode } = await request("POST", path, typed, asDevice());
  noteAccount(name, secret);
  return recoveryCode;
}

function toProfile() {
  location.hash = "#/profile";
}
