// The work that Colyseus's room and Cabinet's script both do: one player's board, on plain fields.
export const PLAYERS = 99;
export const TICK_RATE = 30;
export const ROSTER_EVERY_TICKS = 15;
export const WIDTH = 1280;
export const HEIGHT = 720;
export const COLUMNS = 18;
export const ROWS = 6;
export const HIT_POINTS = 3;
export const LIVES = 3;

const BRICK_WIDTH = 64;
const BRICK_HEIGHT = 16;
const WALL_LEFT = (WIDTH - COLUMNS * BRICK_WIDTH) / 2;
const WALL_TOP = 80;
const PADDLE_Y = 680;
const PADDLE_HALF_WIDTH = 64;
const PIXELS_PER_SECOND = 600;
/** A step is then 10 pixels, so the ball cannot jump a brick. */
const STEPS_PER_TICK = 2;
const STEP = PIXELS_PER_SECOND / TICK_RATE / STEPS_PER_TICK;

export class Board {
  bricks = new Uint8Array(COLUMNS * ROWS);
  paddleX = WIDTH / 2;
  lives = LIVES;

  /** @param {number} seat @param {{filled(): void, hit(brick: number, hitPoints: number): void}} wall publishes it */
  constructor(seat, wall) {
    this.wall = wall;
    this.serves = seat;
    this.refill();
  }

  tick() {
    for (let i = 0; i < STEPS_PER_TICK; i++) this.step();
  }

  refill() {
    this.bricks.fill(HIT_POINTS);
    this.bricksLeft = this.bricks.length;
    this.wall.filled();
    this.serve();
  }

  serve() {
    this.x = this.paddleX;
    this.launch(Math.sin(++this.serves));
  }

  /** Sends the ball up from the paddle, `angle` radians off the vertical. */
  launch(angle) {
    this.y = PADDLE_Y - 1;
    this.dx = STEP * Math.sin(angle);
    this.dy = -STEP * Math.cos(angle);
  }

  step() {
    const x = this.x + this.dx;
    if (x < 0 || x >= WIDTH || this.hitBrick(x, this.y)) this.dx = -this.dx;
    else this.x = x;

    const y = this.y + this.dy;
    const offset = (this.x - this.paddleX) / PADDLE_HALF_WIDTH;
    if (y < 0 || this.hitBrick(this.x, y)) this.dy = -this.dy;
    else if (this.y < PADDLE_Y && y >= PADDLE_Y && Math.abs(offset) <= 1) this.launch(offset);
    else if (y < HEIGHT) this.y = y;
    else {
      this.lives = this.lives - 1 || LIVES; // nobody is eliminated
      this.serve();
    }
  }

  hitBrick(x, y) {
    const column = Math.floor((x - WALL_LEFT) / BRICK_WIDTH);
    const row = Math.floor((y - WALL_TOP) / BRICK_HEIGHT);
    if (row < 0 || row >= ROWS || column < 0 || column >= COLUMNS) return false;
    const brick = row * COLUMNS + column;
    if (this.bricks[brick] === 0) return false;
    this.wall.hit(brick, --this.bricks[brick]);
    if (this.bricks[brick] === 0 && --this.bricksLeft === 0) this.refill();
    return true;
  }
}
