// sprites.png is a sheet of 16 by 16 cells. Row 0 has the tiles, and rows 1 and 2 have each team's figures.

const CELL = 16;

export const TEAM_COLOURS = ["#d9402f", "#2569d8"];
export const DRIFT = 6;
export const [STANDING, STRIDING, SNOWMAN, FLAG, PAD] = [0, 1, 3, 4, 5];

/**
 * @param {CanvasRenderingContext2D} context @param {HTMLImageElement} sheet @param {number} column @param {number} row
 * @param {number} left @param {number} top @param {number} size
 */
export function stamp(context, sheet, column, row, left, top, size) {
  context.drawImage(sheet, column * CELL, row * CELL, CELL, CELL, Math.round(left), Math.round(top), size, size);
}
