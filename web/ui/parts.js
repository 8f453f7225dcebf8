/** Small pieces that every page uses. */
import { pixels } from "./pixels.js";
import { tags } from "./tags.js";

const { a, button, header, p, span } = tags;

/** @param {import("preact").ComponentChildren[]} children */
export function masthead(...children) {
  return header({ class: "masthead" }, a({ class: "logo", href: "#/" }, pixels("Cabinet")), ...children);
}

/** @param {string | false | undefined} text nothing is shown without one */
export function notice(text) {
  return text ? p({ class: "notice", role: "alert" }, text) : null;
}

/** @param {string} text @param {"" | "good" | "warm"} tone */
export function tag(text, tone = "") {
  return span({ class: `tag ${tone}` }, text);
}

/**
 * A button, which looks busy for as long as a promise from its handler is pending.
 * @param {import("preact").ComponentChildren} label @param {() => unknown} handle @param {string} style
 * @param {Record<string, unknown>} [attributes]
 */
export function action(label, handle, style = "", attributes = {}) {
  const onClick = (/** @type {{currentTarget: HTMLElement}} */ event) => showBusy(event.currentTarget, handle());
  return button({ class: `button ${style}`, type: "button", onClick, ...attributes }, label);
}

/** A form's submit handler that stays on the page. @param {(form: HTMLFormElement) => unknown} handle */
export function submitting(handle) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    showBusy(event.submitter, handle(/** @type {HTMLFormElement} */ (event.currentTarget)));
  };
}

/** @param {HTMLElement | null} control @param {unknown} work */
function showBusy(control, work) {
  if (!control || control.hasAttribute("aria-busy") || !(work instanceof Promise)) return;
  control.setAttribute("aria-busy", "true");
  void work.finally(() => control.removeAttribute("aria-busy"));
}

/** @param {number} count @param {string} one @param {string} many */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
