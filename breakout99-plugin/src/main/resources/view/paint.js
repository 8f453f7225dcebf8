import { BOOST, drawIcon, FONT, fillDisc, fillRounded, GOLD, INK, NIGHT, POWERS, ROW_COLOURS, THREAT } from "./art.js";
import * as physics from "./physics.js";

const { BALL_RADIUS, BRICK_HEIGHT, BRICK_WIDTH, COLUMNS, HEIGHT, PADDLE_HEIGHT, PADDLE_TOP, WIDTH } = physics;

/** The middle of each paddle, and the stripes on it. Its ends keep its owner's colour. @type {Record<string, string[]>} */
const LOOKS = { classic: [INK], striped: [INK, THREAT], neon: [NIGHT, BOOST], golden: [GOLD, "#fff3c4"] };

const COMBO_FOR_POWER = 5;
const COMBO_FOR_STRONG_POWER = 10;
const CLEARED_AT_BRICKS = 12;
const WARNING_TICKS = 60;
const MESSAGE_Y = 560;

/** The middle of a brick. @param {number} brick */
export function brickAt(brick) {
  const row = Math.floor(brick / COLUMNS);
  return {
    x: physics.WALL_LEFT + ((brick % COLUMNS) + 0.5) * BRICK_WIDTH,
    y: physics.WALL_TOP + (row + 0.5) * BRICK_HEIGHT,
    colour: ROW_COLOURS[row],
  };
}

/**
 * Makes the context draw in a board's own pixels, into the box and nowhere else.
 * @param {CanvasRenderingContext2D} ctx @param {import("./tiles.js").Box} box
 */
export function enterBoard(ctx, box) {
  ctx.beginPath();
  ctx.rect(box.x, box.y, box.width, box.height);
  ctx.clip();
  ctx.translate(box.x, box.y);
  ctx.scale(box.width / WIDTH, box.height / HEIGHT);
}

/**
 * Draws one board in its own pixels, back to front.
 * @param {CanvasRenderingContext2D} ctx @param {import("./boards.js").Board} board @param {string} colour its owner's
 */
export function drawBoard(ctx, board, colour) {
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  drawGoal(ctx, board.wall);
  drawCombo(ctx, board.combo);
  if (board.incoming.length > 0) drawWarning(ctx, board.incoming[0], board.time);
  board.wall.forEach((hitPoints, brick) => {
    if (hitPoints > 0) drawBrick(ctx, brick, hitPoints);
  });
  if (board.defence.shielded) drawShield(ctx);
  drawPaddle(ctx, board.defence, colour, board.look);
  for (const ball of board.balls) drawBall(ctx, ball, board);
}

/** A tougher brick wears steel, with a rivet for each hit it takes. @param {CanvasRenderingContext2D} ctx @param {number} brick @param {number} hitPoints */
function drawBrick(ctx, brick, hitPoints) {
  const { x, y, colour } = brickAt(brick);
  const [width, height] = [BRICK_WIDTH - 4, BRICK_HEIGHT - 4];
  const [left, top] = [x - width / 2, y - height / 2];
  fillRounded(ctx, colour, left, top, width, height, 6);
  fillRounded(ctx, "#00002a38", left, top + height - 9, width, 9, 6);
  fillRounded(ctx, "#ffffff59", left + 5, top + 4, width - 10, 5, 2.5);
  if (hitPoints === 1) return;
  fillRounded(ctx, hitPoints === 2 ? "#1b1d45" : "#e4e8ff", left + 5, top + 5, width - 10, height - 10, 4);
  for (let rivet = 0; rivet < hitPoints; rivet++) {
    fillDisc(ctx, hitPoints === 2 ? colour : "#1b1d45", x + (rivet - (hitPoints - 1) / 2) * 15, y, 4.5);
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {import("./physics.js").Defence} defence @param {string} colour @param {string} look */
function drawPaddle(ctx, { paddleX, paddleWidth }, colour, look) {
  const left = paddleX - paddleWidth / 2;
  fillRounded(ctx, `${colour}14`, left - 16, PADDLE_TOP - 16, paddleWidth + 32, PADDLE_HEIGHT + 32, 28);
  fillRounded(ctx, `${colour}2b`, left - 7, PADDLE_TOP - 7, paddleWidth + 14, PADDLE_HEIGHT + 14, 19);
  fillRounded(ctx, colour, left, PADDLE_TOP, paddleWidth, PADDLE_HEIGHT, 12);
  const [ground, pattern] = LOOKS[look];
  fillRounded(ctx, ground, left + 26, PADDLE_TOP, paddleWidth - 52, PADDLE_HEIGHT, 3);
  for (let x = left + 34; pattern && x < left + paddleWidth - 42; x += 24) {
    fillRounded(ctx, pattern, x, PADDLE_TOP + 3, 12, PADDLE_HEIGHT - 6, 2);
  }
  fillRounded(ctx, `${NIGHT}55`, paddleX - 14, PADDLE_TOP + 9, 28, 6, 3);
}

/** @param {CanvasRenderingContext2D} ctx */
function drawShield(ctx) {
  const glow = ctx.createLinearGradient(0, HEIGHT - 70, 0, HEIGHT);
  glow.addColorStop(0, `${BOOST}00`);
  glow.addColorStop(1, `${BOOST}70`);
  ctx.fillStyle = glow;
  ctx.fillRect(0, HEIGHT - 70, WIDTH, 70);
  fillRounded(ctx, BOOST, 0, HEIGHT - 8, WIDTH, 8, 0);
}

/**
 * An attacker's ball is hollow, inside a ring that runs out with its time.
 * @param {CanvasRenderingContext2D} ctx @param {import("./forecast.js").Ball} ball @param {import("./boards.js").Board} board
 */
function drawBall(ctx, ball, board) {
  const colour = ball.fadesAt === undefined ? INK : THREAT;
  if (ball.waits > 0) drawCourse(ctx, ball, colour);
  else drawTail(ctx, ball, colour, board);
  fillDisc(ctx, `${colour}26`, ball.x, ball.y, BALL_RADIUS * 1.9);
  fillDisc(ctx, colour, ball.x, ball.y, BALL_RADIUS + 1);
  if (ball.fadesAt === undefined) return;
  fillDisc(ctx, NIGHT, ball.x, ball.y, BALL_RADIUS / 2.4);
  ctx.strokeStyle = colour;
  drawDial(ctx, ball.x, ball.y, BALL_RADIUS * 1.9, (ball.fadesAt - board.time) / 300, 4);
}

/** @param {CanvasRenderingContext2D} ctx @param {import("./forecast.js").Ball} ball @param {string} colour */
function drawCourse(ctx, { x, y, dx, dy }, colour) {
  for (let dot = 1; dot <= 5; dot++) fillDisc(ctx, `${colour}88`, x + dx * dot * 1.8, y + dy * dot * 1.8, 7 - dot);
}

/** @param {CanvasRenderingContext2D} ctx @param {import("./forecast.js").Ball} ball @param {string} colour @param {import("./boards.js").Board} board */
function drawTail(ctx, { x, y, dx, dy, straightFor }, colour, board) {
  const ticks = Math.min(straightFor, 5);
  const across = BALL_RADIUS / Math.hypot(dx, dy);
  ctx.fillStyle = board.defence.speed >= 1000 ? `${GOLD}77` : `${colour}38`;
  ctx.beginPath();
  ctx.moveTo(x - dy * across, y + dx * across);
  ctx.lineTo(x - dx * ticks, y - dy * ticks);
  ctx.lineTo(x + dy * across, y - dx * across);
  ctx.fill();
}

/** @param {CanvasRenderingContext2D} ctx @param {Uint8Array} wall */
function drawGoal(ctx, wall) {
  const toGo = wall.filter((hitPoints) => hitPoints > 0).length - CLEARED_AT_BRICKS;
  ctx.save();
  ctx.textAlign = "right";
  ctx.fillStyle = toGo > 0 ? `${INK}80` : BOOST;
  ctx.font = `700 28px ${FONT}`;
  ctx.fillText(toGo > 0 ? `${toGo} TO CLEAR` : "CLEARED", WIDTH - 24, 44);
  ctx.restore();
}

/** @param {CanvasRenderingContext2D} ctx @param {number} combo */
function drawCombo(ctx, combo) {
  if (combo < 2) return;
  const colour = combo >= COMBO_FOR_POWER ? GOLD : INK;
  const earned = combo >= COMBO_FOR_STRONG_POWER ? "STRONG POWER-UP" : combo >= COMBO_FOR_POWER ? "POWER-UP" : "COMBO";
  ctx.fillStyle = `${colour}${combo >= COMBO_FOR_POWER ? "bb" : "66"}`;
  ctx.font = `italic 900 150px ${FONT}`;
  ctx.fillText(`×${combo}`, WIDTH / 2, MESSAGE_Y - 20);
  ctx.font = `800 36px ${FONT}`;
  ctx.fillText(earned, WIDTH / 2, MESSAGE_Y + 125);
  for (let hit = 0; hit < COMBO_FOR_STRONG_POWER; hit++) {
    const x = WIDTH / 2 + (hit - 5) * 32 + (hit < COMBO_FOR_POWER ? -6 : 12);
    fillRounded(ctx, hit < combo ? `${colour}aa` : `${INK}1c`, x, MESSAGE_Y + 72, 26, hit < combo ? 14 : 6, 3);
  }
}

/** The next attack, where the player is looking. @param {CanvasRenderingContext2D} ctx @param {import("./boards.js").Attack} attack @param {number} time */
function drawWarning(ctx, attack, time) {
  const power = POWERS[attack.power];
  const x = 190;
  ctx.strokeStyle = ctx.fillStyle = `${THREAT}cc`;
  drawIcon(ctx, power.icon, x, MESSAGE_Y, 84);
  drawDial(ctx, x, MESSAGE_Y, 76, (attack.landsAt - time) / WARNING_TICKS, 10);
  ctx.font = `800 36px ${FONT}`;
  ctx.fillText(power.name.toUpperCase(), x, MESSAGE_Y + 125);
}

/** @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y @param {number} radius @param {number} share @param {number} width */
function drawDial(ctx, x, y, radius, share, width) {
  ctx.lineWidth = width;
  ctx.beginPath();
  ctx.arc(x, y, radius, -Math.PI / 2, (physics.clamp(share, 0, 1) * 2 - 0.5) * Math.PI);
  ctx.stroke();
}

/** Night, and a floor that runs to the horizon. @param {CanvasRenderingContext2D} ctx @param {string} colour */
export function drawBackdrop(ctx, colour) {
  const horizon = HEIGHT * 0.7;
  ctx.fillStyle = "#090a20";
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  const dusk = ctx.createLinearGradient(0, HEIGHT * 0.35, 0, horizon);
  dusk.addColorStop(0, "#090a20");
  dusk.addColorStop(1, "#211450");
  ctx.fillStyle = dusk;
  ctx.fillRect(0, HEIGHT * 0.35, WIDTH, horizon - HEIGHT * 0.35);
  ctx.strokeStyle = `${colour}1f`;
  ctx.lineWidth = 2;
  ctx.beginPath();
  for (let line = -9; line <= 9; line++) {
    ctx.moveTo(WIDTH / 2 + line * 70, horizon);
    ctx.lineTo(WIDTH / 2 + line * 220, HEIGHT);
  }
  for (let line = 0; line < 6; line++) {
    const y = horizon + (HEIGHT - horizon) * (line / 5.5) ** 2;
    ctx.moveTo(0, y);
    ctx.lineTo(WIDTH, y);
  }
  ctx.stroke();
}
