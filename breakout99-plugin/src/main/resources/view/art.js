// The colours and icons that the canvas and the page share.

export const INK = "#f2f4ff";
export const DIM = "#8f96c9";
export const NIGHT = "#0b0c22";
export const OURS = "#41e8ff";
export const THREAT = "#ff5577";
export const GOLD = "#ffd24a";
export const BOOST = "#5dffa8";
export const ROW_COLOURS = ["#ff5c8a", "#ff9548", "#ffd84d", "#5fe88f", "#3fc8ff", "#a381ff"];
export const FONT = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Outlines on a 24 by 24 grid, as SVG path data. */
export const ICONS = {
  heart: "M12 21C5 15.5 2.5 12 2.5 8.5a5 5 0 0 1 9.5-2a5 5 0 0 1 9.5 2c0 3.5-2.5 7-9.5 12.5z",
  badge: "M12 2l3 6.5l7 1l-5 5l1.2 7l-6.2-3.5l-6.2 3.5l1.2-7l-5-5l7-1z",
  sight: `${ring(12, 12, 7)}M12 1v7M12 16v7M1 12h7M16 12h7`,
};

/** @type {Record<string, {name: string, does: string, attack: boolean, icon: string}>} */
export const POWERS = {
  multi_ball: { name: "Multi-ball", does: "one more ball", attack: true, icon: ring(7, 16, 4) + ring(17, 8, 4) },
  quad_ball: {
    name: "Quad-ball",
    does: "three more balls",
    attack: true,
    icon: ring(6.5, 6.5, 3) + ring(17.5, 6.5, 3) + ring(6.5, 17.5, 3) + ring(17.5, 17.5, 3),
  },
  speed_ball: { name: "Speed ball", does: "faster balls", attack: true, icon: "M5 5l7 7l-7 7M13 5l7 7l-7 7" },
  rapid_ball: { name: "Rapid ball", does: "much faster balls", attack: true, icon: "M14 2L4 14h7l-1 8l10-12h-7z" },
  shrink_paddle: {
    name: "Shrink paddle",
    does: "a smaller paddle",
    attack: true,
    icon: "M1 9h8M6 5l4 4l-4 4M23 9h-8M18 5l-4 4l4 4M9 19h6",
  },
  beefy_bricks: {
    name: "Beefy bricks",
    does: "a tougher wall",
    attack: true,
    icon: "M2 5h20v14H2zM2 12h20M12 5v7M7 12v7M17 12v7",
  },
  extra_life: { name: "Extra life", does: "one more life", attack: false, icon: `${ICONS.heart}M12 10v6M9 13h6` },
  extend_paddle: {
    name: "Extend paddle",
    does: "a wider paddle",
    attack: false,
    icon: "M2 9h20M6 5L2 9l4 4M18 5l4 4l-4 4M3 19h18",
  },
  invincibility: {
    name: "Invincibility",
    does: "no ball can drop",
    attack: false,
    icon: "M12 2l8 3v7c0 5-4 8.5-8 10c-4-1.5-8-5-8-10V5zM8.5 12l2.5 2.5l4.5-5",
  },
};

/**
 * Strokes an icon, centred on the point, in the context's stroke style.
 * @param {CanvasRenderingContext2D} ctx @param {string} icon @param {number} x @param {number} y @param {number} size
 */
export function drawIcon(ctx, icon, x, y, size) {
  ctx.save();
  ctx.translate(x - size / 2, y - size / 2);
  ctx.scale(size / 24, size / 24);
  ctx.lineWidth = 2.2;
  ctx.lineCap = ctx.lineJoin = "round";
  ctx.stroke(new Path2D(icon));
  ctx.restore();
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {string} colour
 * @param {number} x @param {number} y @param {number} width @param {number} height @param {number} radius
 */
export function fillRounded(ctx, colour, x, y, width, height, radius) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, radius);
  ctx.fill();
}

/** @param {CanvasRenderingContext2D} ctx @param {string} colour @param {number} x @param {number} y @param {number} r */
export function fillDisc(ctx, colour, x, y, r) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x, y, r, 0, 2 * Math.PI);
  ctx.fill();
}
