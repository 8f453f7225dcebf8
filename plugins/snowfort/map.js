import { COLUMNS, ICE, ROCK, ROWS, SNOW, TREE, WALL } from "./view/motion.js";

export const MAP_FILE = "map.txt";
/** A team starts this many tiles behind its flag, and up to as many to either side. */
export const START_TILES = 2;

/** @type {Record<string, number>} */
const LEGEND = { ".": SNOW, F: SNOW, "~": ICE, T: TREE, O: ROCK, "#": WALL };
const WIDTH = COLUMNS / 2;

/** @typedef {{text: string, line: number}} Row */

/**
 * Checks the drawing of the field's west half. Blank lines and spaces around a row mean nothing.
 * @param {string} drawing
 * @returns {{tiles: number[][], flag: {x: number, y: number}}}
 */
export function readMap(drawing) {
  if (drawing.includes("\0")) throw new Error(`${MAP_FILE} is not UTF-8; save it with that encoding`);
  const rows = drawing
    .split("\n")
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter((row) => row.text);
  const tiles = rows.map(tilesOf);
  if (rows.length !== ROWS) {
    const last = rows[ROWS] ?? rows.at(-1) ?? { line: 1 };
    throw fault(last, `the map has ${rows.length} rows; give it ${ROWS}`);
  }
  checkBorder(rows);
  return { tiles, flag: flagIn(rows) };
}

/** @param {Row} row */
function tilesOf(row) {
  const tiles = [...row.text].map((sign, x) => {
    if (sign in LEGEND) return LEGEND[sign];
    throw fault(row, `${JSON.stringify(sign)} in column ${x + 1} is no tile; use ${Object.keys(LEGEND).join(" ")}`);
  });
  if (tiles.length !== WIDTH) throw fault(row, `the row has ${tiles.length} tiles; give it ${WIDTH}`);
  return tiles;
}

/** Nothing else keeps players, bots and snowballs on the field. A snow wall would break. @param {Row[]} rows */
function checkBorder(rows) {
  rows.forEach((row, y) => {
    const edge = y === 0 || y === ROWS - 1 ? row.text : row.text[0];
    const gap = edge.search(/[^TO]/);
    if (gap >= 0) throw fault(row, `the field's edge is open in column ${gap + 1}; close it with T or O`);
  });
}

/** @param {Row[]} rows */
function flagIn(rows) {
  const [flag, second] = rows.flatMap((row, y) => [...row.text.matchAll(/F/g)].map(({ index }) => ({ x: index, y })));
  if (!flag) throw new Error(`${MAP_FILE} has no flag; mark its place with F`);
  if (second) throw fault(rows[second.y], `there is a second flag in column ${second.x + 1}; keep one F`);
  for (let y = flag.y - START_TILES; y <= flag.y + START_TILES; y++) {
    if (LEGEND[rows[y]?.text[flag.x - START_TILES]] < TREE) continue;
    const start = `${START_TILES} columns left of the flag, and up to ${START_TILES} rows above and below it`;
    throw fault(rows[y] ?? rows[flag.y], `the team has no room to start ${start}; clear that, or move F`);
  }
  return flag;
}

/** @param {{line: number}} row @param {string} causeAndFix */
function fault(row, causeAndFix) {
  return new Error(`${MAP_FILE}:${row.line}: ${causeAndFix}`);
}
