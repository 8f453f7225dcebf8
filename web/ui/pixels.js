/** Lettering and creatures drawn as pixels, so that no page needs a font or an image file. */
import { GLYPHS } from "./glyphs.js";
import { tags } from "./tags.js";

const { path, span, svg } = tags;
const ROWS = 7;

/** Text in the arcade's typeface, or in the page's own if that lacks one of its characters. @param {string} text */
export function pixels(text) {
  const words = text.toUpperCase().match(/\S+/g) ?? [];
  if (![...words.join("")].every((character) => character in GLYPHS)) return span({ class: "pixels" }, text);
  const drawn = words.map((word) => {
    const glyphs = [...word].map((character) => GLYPHS[character].split(" "));
    return draw(Array.from({ length: ROWS }, (_, y) => glyphs.map((glyph) => glyph[y]).join(".")));
  });
  return span({ class: "pixels" }, span({ class: "unseen" }, text), drawn);
}

/** A small face that is always the same for the same text. @param {string} seed */
export function creature(seed) {
  const crowns = [".#...", "..#..", "#..#.", "...##", ".#..#", ".##.."];
  const brows = ["..###", ".####", "#.###"];
  const eyes = [".#..#", "##.##", ".#.##", "##..#"];
  const cheeks = ["#####", ".####"];
  const mouths = ["##...", "#.###", "###..", ".##.#", "##.#."];
  const chins = [".####", "..###", "#####"];
  const feet = [".#.#.", "#.#..", "..##.", "##...", ".#..#"];
  const halves = [crowns, brows, eyes, cheeks, mouths, chins, feet].map((part, i) => pick(part, `${i}${seed}`));
  return draw(halves.map((half) => half + [...half].reverse().slice(1).join("")));
}

/** One of the palette's colours, always the same for the same text. @param {string} seed */
export function tint(seed) {
  return `var(--${pick(["coral", "mint", "sky", "violet", "yellow"], seed)})`;
}

/** A team that is named after a colour gets that colour, lightened for the dark page. @param {string} team */
export function teamTint(team) {
  return /^[a-z]+$/i.test(team) && CSS.supports("color", team) ? `color-mix(in oklab, ${team}, white 45%)` : tint(team);
}

/** @param {string[]} choices @param {string} seed */
function pick(choices, seed) {
  const hash = [...seed].reduce((sum, character) => Math.imul(sum ^ character.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return choices[(hash >>> 8) % choices.length];
}

/** @param {string[]} rows */
function draw(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1h-${run.length}z`),
  );
  const viewBox = `0 0 ${rows[0].length} ${ROWS}`;
  return svg({ class: "drawn", viewBox, "aria-hidden": true }, path({ d: runs.join("") }));
}
