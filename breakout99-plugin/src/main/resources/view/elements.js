import { POWERS } from "./art.js";

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} tag @param {string} className @param {(Node | string)[]} children strings stay text */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} outline SVG path data */
export function icon(outline) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return svg;
}

/** A power-up's icon and name, over a note. @param {string} power @param {(Node | string)[]} note */
export function chip(power, ...note) {
  const { name, attack, icon: outline } = POWERS[power];
  const kind = attack ? "chip attack" : "chip boost";
  return element("span", kind, icon(outline), element("b", "", name), element("small", "", ...note));
}

/** Resolves once the style sheet applies. @param {string} href @returns {Promise<unknown>} */
export function loadStyles(href) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`cannot load the style sheet ${href}`));
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}
