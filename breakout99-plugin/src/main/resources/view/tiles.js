import { DIM, drawIcon, FONT, fillDisc, fillRounded, GOLD, ICONS, INK, OURS, ROW_COLOURS, THREAT } from "./art.js";

/**
 * @typedef {import("./scene.js").Contender} Contender
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

const SHAPE = 0.8;
const GAP = 3;
const WIDEST = 132;
const LARGEST_SIGHT = 36;
const NAMES_FROM_WIDTH = 40;

/**
 * Shares the tiles out over the areas, as large as they can be with all of about one size.
 * @param {Box[]} areas @param {number} count @returns {Box[]}
 */
export function layOutTiles(areas, count) {
  for (let pitch = WIDEST; pitch > GAP; pitch--) {
    const grids = areas.map((area) => ({
      area,
      columns: Math.floor((area.width + GAP) / pitch),
      rows: Math.floor((area.height + GAP) / (pitch * SHAPE)),
    }));
    if (grids.reduce((room, grid) => room + grid.columns * grid.rows, 0) < count) continue;
    return grids
      .flatMap(({ area, columns, rows }) =>
        Array.from({ length: columns * rows }, (_, i) => ({
          x: Math.round(area.x + ((i % columns) * (area.width + GAP)) / columns),
          y: Math.round(area.y + (Math.floor(i / columns) * (area.height + GAP)) / rows),
          width: Math.floor((area.width + GAP) / columns) - GAP,
          height: Math.floor((area.height + GAP) / rows) - GAP,
        })),
      )
      .slice(0, count);
  }
  return [];
}

/**
 * One rival in brief: their wall, lives, badges and name, or their place once they are out.
 * @param {CanvasRenderingContext2D} ctx @param {Box} box @param {Contender} player
 */
export function drawTile(ctx, { x, y, width, height }, player) {
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  fillRounded(ctx, player.out ? "#ffffff08" : "#1a1d47", x, y, width, height, width / 12);
  if (player.out) {
    ctx.fillStyle = `${DIM}99`;
    ctx.font = `italic 800 ${Math.round(height * 0.42)}px ${FONT}`;
    ctx.fillText(String(player.place ?? "×"), x + width / 2, y + height / 2);
    return;
  }
  const unit = Math.min(width / 20, height / 16);
  for (let stack = 0; stack < 6; stack++) {
    for (let bar = 0; bar < ((player.skyline >> (2 * stack)) & 3); bar++) {
      ctx.fillStyle = ROW_COLOURS[2 * bar];
      ctx.fillRect(x + width * (0.06 + 0.15 * stack), y + unit * (1.2 + 1.8 * bar), width * 0.125, unit * 1.3);
    }
  }
  const named = width >= NAMES_FROM_WIDTH;
  const pitch = unit * Math.min(2.6, 16 / player.lives);
  for (let life = 0; life < player.lives; life++) {
    const across = x + width / 2 + (life - (player.lives - 1) / 2) * pitch;
    fillDisc(ctx, player.lives === 1 ? THREAT : INK, across, y + height * (named ? 0.55 : 0.75), unit * 0.8);
  }
  if (named) {
    ctx.fillStyle = player.bot ? DIM : INK;
    ctx.font = `${player.bot ? 500 : 800} ${Math.min(Math.round(unit * 3.8), 13)}px ${FONT}`;
    ctx.fillText([...player.name].slice(0, 9).join(""), x + width / 2, y + height * 0.81, width - 3);
  }
  if (player.badges > 0)
    drawBadges(ctx, x + width - unit * 3.3, y + unit * 3.3, unit * 3.3, named ? player.badges : "");
}

/** @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y @param {number} radius @param {number | ""} count */
function drawBadges(ctx, x, y, radius, count) {
  fillDisc(ctx, GOLD, x, y, radius);
  ctx.fillStyle = "#231a00";
  ctx.font = `900 ${Math.round(radius * 1.35)}px ${FONT}`;
  ctx.fillText(String(count), x, y + 0.5);
}

/** The target wears a sight. @param {CanvasRenderingContext2D} ctx @param {Box} box */
export function markTarget(ctx, box) {
  outline(ctx, box, OURS);
  drawIcon(ctx, ICONS.sight, box.x + box.width / 2, box.y + box.height / 2, Math.min(box.height * 0.95, LARGEST_SIGHT));
}

/** An attacker is tied to the board by a dashed line. @param {CanvasRenderingContext2D} ctx @param {Box} box @param {Box} board @param {number} crawl */
export function markAttacker(ctx, box, board, crawl) {
  outline(ctx, box, THREAT);
  const from = middle(box);
  const to = nearest(board, from);
  ctx.save();
  ctx.setLineDash([7, 6]);
  ctx.lineDashOffset = -crawl;
  ctx.beginPath();
  ctx.moveTo(nearest(box, to).x, nearest(box, to).y);
  ctx.lineTo(to.x, to.y);
  ctx.stroke();
  ctx.restore();
  fillDisc(ctx, THREAT, to.x, to.y, 4);
}

/** @param {CanvasRenderingContext2D} ctx @param {Box} box @param {string} colour */
export function outline(ctx, { x, y, width, height }, colour) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = 2;
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, width / 12);
  ctx.stroke();
}

/** @param {Box} box */
export function middle(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The point of the box that is closest to another. @param {Box} box @param {{x: number, y: number}} point */
export function nearest(box, { x, y }) {
  return { x: Math.min(Math.max(x, box.x), box.x + box.width), y: Math.min(Math.max(y, box.y), box.y + box.height) };
}

/** @param {Box} box @param {{x: number, y: number}} point */
export function contains(box, { x, y }) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}
