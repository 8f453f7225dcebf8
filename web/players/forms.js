/** What the forms of an account have in common. */
import { useAction } from "../ui/hooks.js";
import { action, notice, submitting } from "../ui/parts.js";
import { pixels } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";

const { button, code, div, form, h2, input, label, p, span } = tags;

/**
 * @param {object} props
 * @param {string} props.verb
 * @param {string} [props.style]
 * @param {(typed: Record<string, string>) => Promise<unknown>} props.send
 * @param {import("preact").ComponentChildren} [props.children]
 */
export function AccountForm({ verb, style = "primary", send, children }) {
  const { run, error } = useAction();
  /** @param {HTMLFormElement} fields */
  const submit = (fields) =>
    run(() => send(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(fields)))));
  return form(
    { class: "fields account", onSubmit: submitting(submit) },
    children,
    notice(error),
    button({ class: `button ${style}` }, verb),
  );
}

/** @param {string} text @param {string} name @param {Record<string, unknown>} attributes */
export function field(text, name, attributes) {
  const always = { name, required: true, autocapitalize: "none", spellcheck: false };
  return label({}, span({}, text), input({ ...always, ...attributes }));
}

export function nameField(defaultValue = "") {
  return field("Name", "name", { defaultValue, autocomplete: "username" });
}

export function passwordField(text = "Password") {
  return field(text, "password", { type: "password", autocomplete: "current-password" });
}

/** @param {string} name */
export function newPasswordField(name, text = "New password") {
  return field(`${text}, 8 characters or more`, name, { type: "password", minLength: 8, autocomplete: "new-password" });
}

/** @param {string} recoveryCode @param {() => void} done */
export function recoveryNotice(recoveryCode, done) {
  return div(
    { class: "stack recovery" },
    h2({}, pixels("Write this down")),
    p(
      {},
      "If you forget your password, this code gets you back in. It is shown only now, and replaces any earlier one.",
    ),
    code({ class: "recovery-code" }, recoveryCode),
    div(
      { class: "row" },
      action("Download it", () => saveFile("cabinet-recovery-code.txt", `${recoveryCode}\n`)),
      action("I have saved it", done, "primary"),
    ),
  );
}

/** @param {string} name @param {BlobPart} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
