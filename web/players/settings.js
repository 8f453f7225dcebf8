/** What the owner of a profile can do: claim a name, look after the account, and take or delete their data. */
import { h } from "preact";
import { useOwn } from "../history/pages.js";
import { asPlayer, forgetPlayer, noteAccount, savedName } from "../lobby/guest.js";
import { host } from "../lobby/host.js";
import { doorway } from "../lobby/public-pages.js";
import { dateAndTime } from "../ui/dates.js";
import { useAction } from "../ui/hooks.js";
import { action, notice, tag } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { download } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { AccountForm, nameField, newPasswordField, passwordField, saveFile } from "./forms.js";

/** @typedef {{showCode: (recoveryCode: string) => void}} Props */

const { a, details, div, h2, li, p, section, span, summary, ul } = tags;

/** @param {Props & {playsAs: string | null}} props */
export function Claim({ showCode, playsAs }) {
  const taken = playsAs === `${savedName().trim()} (guest)`;
  /** @param {object} typed */
  async function send(typed) {
    const { name, recoveryCode } = await host.call("POST", "api/me/account", typed);
    noteAccount(name);
    showCode(recoveryCode);
  }
  return section(
    { class: "panel claim" },
    h2({}, pixels("Claim your name")),
    p({}, "You keep all that you have played for, and can sign in on other devices. No e-mail is needed."),
    taken && p({}, "An account has the name that you play under. Sign in if it is yours, or claim another."),
    a({ href: "#/sign-in" }, "I have an account"),
    h(
      AccountForm,
      { verb: "Claim", send },
      nameField(taken ? "" : savedName()),
      newPasswordField("password", "Password"),
    ),
  );
}

/** @param {Props} props */
export function Security({ showCode }) {
  const sessions = useOwn("api/me/sessions");
  const { run, error } = useAction();
  const end = (/** @type {string} */ id) => host.call("DELETE", `api/me/sessions/${id}`);
  /** @param {{id: string, device: string, usedAt: string, current: boolean}} session */
  const line = ({ id, device, usedAt, current }) =>
    li(
      { key: id },
      div(
        {},
        p({}, device, " ", current && tag("this one")),
        span({ class: "dim" }, `Used about ${dateAndTime(usedAt)}`),
      ),
      action(
        current ? "Sign out" : "End",
        () => run(() => end(id).then(current ? () => leave() : sessions.reload)),
        "small",
      ),
    );
  const send = async (/** @type {object} */ typed) =>
    showCode((await host.call("PUT", "api/me/password", typed)).recoveryCode);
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
    await host.call("POST", "api/me/erasure", typed);
    leave("#/deleted");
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
          claimed && "Your account goes, and anybody may claim its name. ",
          "Your ratings and saved games go, and your name leaves every match and replay. ",
          "You leave any match that you are in, and a sleeping one ends.",
        ),
        claimed && passwordField(),
      ),
    ),
  );
}

async function saveExport() {
  saveFile("cabinet-player.json", await download("api/me/export", asPlayer()));
}

export function DeletedPage() {
  return doorway("Deleted", p({ role: "status" }, "This host has deleted all that it had of you."));
}

function leave(route = "#/") {
  forgetPlayer();
  location.hash = route;
}
