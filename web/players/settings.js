/** What the owner of a profile can do: claim a name, look after the account, and take or delete their data. */
import { h } from "preact";
import { useOwn } from "../history/pages.js";
import { asGuest, forgetPlayer, noteAccount, savedName } from "../lobby/guest.js";
import { callAsPlayer } from "../lobby/host.js";
import { dateAndTime } from "../ui/dates.js";
import { useAction } from "../ui/hooks.js";
import { action, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { download } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { AccountForm, nameField, newPasswordField, passwordField } from "./forms.js";

/** @typedef {{showCode: (recoveryCode: string) => void}} Props */

const { a, details, div, h2, li, p, section, span, summary, ul } = tags;

/** @param {Props} props */
export function Claim({ showCode }) {
  /** @param {object} typed */
  async function send(typed) {
    const { name, recoveryCode } = await callAsPlayer("POST", "api/me/account", typed);
    noteAccount(name);
    showCode(recoveryCode);
  }
  return section(
    { class: "panel claim" },
    h2({}, pixels("Claim your name")),
    p({}, "You keep all that you have played for, and can sign in on other devices. No e-mail is needed."),
    h(AccountForm, { verb: "Claim", send }, nameField(savedName()), newPasswordField("password", "Password")),
    a({ href: "#/sign-in" }, "I have an account"),
  );
}

/** @param {Props} props */
export function Security({ showCode }) {
  const sessions = useOwn("api/me/sessions");
  const { run, error } = useAction();
  const end = (/** @type {string} */ id) => callAsPlayer("DELETE", `api/me/sessions/${id}`);
  /** @param {{id: string, device: string, usedAt: string, current: boolean}} session */
  const line = ({ id, device, usedAt, current }) =>
    li(
      { key: id },
      div(
        {},
        p({}, device, " ", current && tag("this one")),
        span({ class: "dim" }, `Used about ${dateAndTime(usedAt)}`),
      ),
      action(current ? "Sign out" : "End", () => run(() => end(id).then(current ? leave : sessions.reload)), "small"),
    );
  const send = async (/** @type {object} */ typed) =>
    showCode((await callAsPlayer("PUT", "api/me/password", typed)).recoveryCode);
  return section(
    { class: "panel security" },
    h2({}, pixels("Devices")),
    ul({ class: "devices" }, sessions.value?.items.map(line)),
    notice(error || sessions.error),
    details(
      {},
      summary({}, "Change password"),
      h(
        AccountForm,
        { verb: "Change it", send },
        p({ class: "dim" }, "This signs out your other devices, and gives you a new recovery code."),
        passwordField("Current password"),
        newPasswordField("newPassword"),
      ),
    ),
  );
}

/** @param {{claimed: boolean}} props */
export function OwnData({ claimed }) {
  const { run, error } = useAction();
  /** @param {object} typed */
  async function send(typed) {
    if (!confirm("Delete everything that this host has of you? This cannot be undone.")) return;
    await callAsPlayer("POST", "api/me/erasure", typed);
    leave();
  }
  return section(
    { class: "panel own-data" },
    h2({}, pixels("Your data")),
    action("Download all of it", () => run(saveExport)),
    notice(error),
    details(
      {},
      summary({}, "Delete all of it"),
      h(
        AccountForm,
        { verb: "Delete for good", style: "danger", send },
        p(
          { class: "dim" },
          "Your ratings and saved games go, and your name leaves every match and replay. A sleeping match of yours ends.",
        ),
        claimed && passwordField(),
      ),
    ),
  );
}

async function saveExport() {
  const href = URL.createObjectURL(
    new Blob([await download("api/me/export", asGuest())], { type: "application/json" }),
  );
  Object.assign(document.createElement("a"), { href, download: "cabinet-player.json" }).click();
}

function leave() {
  forgetPlayer();
  location.hash = "#/";
}
