import { tags } from "../ui/tags.js";

const { dd, div, dl, dt, label, span } = tags;

/** A control under its name. @param {string} text @param {import("preact").ComponentChildren} control */
export function labelled(text, control) {
  return label({ class: "labelled" }, span({}, text), control);
}

/** Named values side by side; empty ones are left out. @param {Record<string, import("preact").ComponentChildren>} all */
export function facts(all) {
  const given = Object.entries(all).filter(([, value]) => value);
  return dl({ class: "facts" }, ...given.map(([name, value]) => div({}, dt({}, name), dd({}, value))));
}

/** As in 1.2 MB. @param {number} bytes */
export function size(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}
