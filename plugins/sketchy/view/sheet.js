// What the rules and the view agree on. Both import this file.

/** @typedef {{x: number, y: number}} Point */

/**
 * A short piece of a stroke, so that others see a line grow as it is drawn.
 * @typedef {{key: number, first: boolean, colour: number, size: number, points: readonly Point[]}} Dab
 */

export const TICKS_PER_SECOND = 20;
export const WIDTH = 1200;
export const HEIGHT = 900;
export const POINTS_IN_A_DAB = 24;
export const KEYS = 65_536;
export const FEWEST_PLAYERS = 3;
export const SIZES = [7, 18, 48, 170];
/** The last is the paper's own. */
export const COLOURS = Object.entries({
  Black: "#23202e",
  Red: "#e8394a",
  Orange: "#f58a1f",
  Yellow: "#f7cf2b",
  Green: "#35ad55",
  Teal: "#19b5ab",
  Sky: "#62bdf5",
  Blue: "#2f62d9",
  Purple: "#8c4fd6",
  Pink: "#f580b8",
  Brown: "#8d5a34",
  Grey: "#9693a3",
  Eraser: "#fffdf6",
}).map(([name, paint]) => ({ name, paint }));
export const PAPER = COLOURS.length - 1;
