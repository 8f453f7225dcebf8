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

/** @param {import("preact").ComponentChildren} label @param {() => unknown} onClick @param {string} style */
export function action(label, onClick, style = "") {
  return button({ class: `button ${style}`, type: "button", onClick }, label);
}

/** A form's submit handler that stays on the page. @param {(form: HTMLFormElement) => unknown} handle */
export function submitting(handle) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    handle(/** @type {HTMLFormElement} */ (event.currentTarget));
  };
}

/** @param {number} count @param {string} one @param {string} many */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
