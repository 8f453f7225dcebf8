// The twin of Board, Path, Flight, Paddles and Effects in the rules. Shared vectors keep the two equal.

/**
 * @typedef {{x: number, y: number, dx: number, dy: number, tick: number}} Path
 * @typedef {{power: string, from: number, until: number}} Effect
 * @typedef {{paddleX: number, paddleWidth: number, speed: number, shielded: boolean}} Defence
 * @typedef {{x: number, y: number, dx: number, dy: number}} Motion a ball, in units and units a step
 * @typedef {(kind: "side" | "brick" | "paddle" | "shield" | "drop", brick: number) => void} OnContact
 */

export const TICKS_PER_SECOND = 30;
export const WIDTH = 1280;
export const HEIGHT = 960;
export const COLUMNS = 18;
export const ROWS = 6;
export const BRICK_WIDTH = 64;
export const BRICK_HEIGHT = 40;
export const WALL_LEFT = 64;
export const WALL_TOP = 96;
export const PADDLE_TOP = 888;
export const PADDLE_HEIGHT = 24;
export const BALL_RADIUS = 12;
export const UNITS_PER_PIXEL = 32;
export const STEPS_PER_TICK = 8;

export const PADDLE_MARGIN = 60;
const PADDLE_PIXELS_PER_TICK = 96;
const MIN_SLANT = 22;
const MAX_SLANT = 85;
const NO_BRICK = -1;

/** @type {Record<string, number>} pixels a second */
const PACE_SPEED = { opening: 600, half_left: 750, final: 950, sudden_death: 1100 };

const RADIUS = units(BALL_RADIUS);
const RIGHT = units(WIDTH) - RADIUS;
const FLOOR = units(HEIGHT) - RADIUS;
export const ON_PADDLE = units(PADDLE_TOP) - RADIUS;
const PAST_PADDLE = units(PADDLE_TOP + PADDLE_HEIGHT);

/** @param {number} pixels */
function units(pixels) {
  return pixels * UNITS_PER_PIXEL;
}

/** @param {number} value @param {number} min @param {number} max */
export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

/** Where the paddle is a tick later. @param {number} from @param {number} wanted */
export function stepPaddle(from, wanted) {
  const goal = clamp(wanted, PADDLE_MARGIN, WIDTH - PADDLE_MARGIN);
  return clamp(goal, from - PADDLE_PIXELS_PER_TICK, from + PADDLE_PIXELS_PER_TICK);
}

/**
 * @param {number} paddleX @param {Effect[]} effects @param {string} pace @param {number} tick
 * @returns {Defence}
 */
export function defenceAt(paddleX, effects, pace, tick) {
  /** @param {string} power */
  const holds = (power) => effects.some((e) => e.power === power && tick >= e.from && tick < e.until);
  const boost = holds("rapid_ball") ? 800 : holds("speed_ball") ? 400 : 0;
  return {
    paddleX,
    paddleWidth: 192 + (holds("extend_paddle") ? 96 : 0) - (holds("shrink_paddle") ? 72 : 0),
    speed: PACE_SPEED[pace] + boost,
    shielded: holds("invincibility"),
  };
}

/**
 * Moves the ball one step, and takes hit points from the wall.
 * @param {Motion} ball @param {Uint8Array} wall @param {Defence} defence @param {OnContact} onContact
 * @returns {boolean} whether the ball is still in play
 */
export function stepBall(ball, wall, defence, onContact) {
  /** @param {number} x @param {number} y */
  const blocked = (x, y) => {
    const brick = brickTouched(wall, x, y);
    if (x < RADIUS || x > RIGHT || y < RADIUS) onContact("side", NO_BRICK);
    else if (y > FLOOR && defence.shielded) onContact("shield", NO_BRICK);
    else if (brick === NO_BRICK) return false;
    else {
      wall[brick]--;
      onContact("brick", brick);
    }
    return true;
  };
  if (blocked(ball.x + ball.dx, ball.y)) ball.dx = -ball.dx;
  else ball.x += ball.dx;
  if (blocked(ball.x, ball.y + ball.dy)) ball.dy = -ball.dy;
  else ball.y += ball.dy;
  if (ball.dy > 0 && ball.y >= ON_PADDLE && ball.y <= PAST_PADDLE && meetPaddle(ball, defence)) {
    onContact("paddle", NO_BRICK);
  }
  if (ball.y > FLOOR) onContact("drop", NO_BRICK);
  return ball.y <= FLOOR;
}

/** @param {Motion} ball @param {Defence} defence */
function meetPaddle(ball, defence) {
  const reach = units(defence.paddleWidth) / 2 + RADIUS;
  const offset = ball.x - units(defence.paddleX);
  if (Math.abs(offset) > reach) return false;
  const slant = Math.trunc((offset * MAX_SLANT) / reach);
  const step = Math.trunc(units(defence.speed) / (TICKS_PER_SECOND * STEPS_PER_TICK));
  const sideways = Math.trunc((step * clamp(Math.abs(slant), MIN_SLANT, MAX_SLANT)) / 100);
  ball.dx = slant < 0 ? -sideways : sideways;
  ball.dy = -Math.trunc(Math.sqrt(step * step - sideways * sideways));
  return true;
}

/** @param {Uint8Array} wall @param {number} x @param {number} y */
function brickTouched(wall, x, y) {
  const lastRow = Math.min(rowAt(y + RADIUS - 1), ROWS - 1);
  const lastColumn = Math.min(columnAt(x + RADIUS - 1), COLUMNS - 1);
  for (let row = Math.max(rowAt(y - RADIUS), 0); row <= lastRow; row++) {
    for (let column = Math.max(columnAt(x - RADIUS), 0); column <= lastColumn; column++) {
      if (wall[row * COLUMNS + column] > 0) return row * COLUMNS + column;
    }
  }
  return NO_BRICK;
}

/** @param {number} x */
function columnAt(x) {
  return Math.floor((x - units(WALL_LEFT)) / units(BRICK_WIDTH));
}

/** @param {number} y */
function rowAt(y) {
  return Math.floor((y - units(WALL_TOP)) / units(BRICK_HEIGHT));
}
