import { clamp, ON_PADDLE, STEPS_PER_TICK, stepBall } from "./physics.js";

/**
 * @import { Heard } from "./boards.js"
 * @import { Path } from "./physics.js"
 */

/** No ball is flown here as far as the paddle. */
const NO_DEFENCE = { paddleX: 0, paddleWidth: 0, speed: 0, shielded: false };

/**
 * Makes one moment's board of parts that may be of different ages.
 *
 * The wall and each ball are separate entities, so after a lost packet one may arrive without another. A new path
 * beside the old wall would bring a broken brick back, and an old path beside the new wall would hit a brick twice or
 * pass through its gap. So the last board is flown on, and each part that arrives takes over at its own tick. Waiting
 * for `knownAt` to call every part sure would not do: it only estimates when a loss is made good.
 */
export class Reconciler {
  #heard;
  #board;

  /** @param {Heard} first */
  constructor(first) {
    this.#heard = first;
    this.#board = first;
  }

  get board() {
    return this.#board;
  }

  /**
   * @param {Heard} heard at the same tick as the last, or a later one
   * @param {number} wallTick a tick after which a wall or combo that has just arrived was the host's
   */
  add(heard, wallTick) {
    const last = this.#heard;
    /** @param {{id: number}} ball */
    const exists = ({ id }) => heard.balls.some((ball) => ball.id === id);
    // A ball that was taken away may have been flown into bricks that it never reached.
    const misflown = last.balls.some((ball) => !exists(ball) && heard.tick < (ball.fadesAt ?? Infinity));
    // The replica makes a new object of each value that arrives.
    const newWall = heard.wall !== last.wall || heard.combo !== last.combo;
    const newBalls = heard.balls.filter(({ path }) => !last.balls.some((ball) => ball.path === path));
    /** @param {number} tick */
    const inSpan = (tick) => clamp(tick, last.tick, heard.tick);

    let { balls, wall, combo } = this.#board;
    for (let tick = last.tick; tick <= heard.tick; tick++) {
      if (tick > last.tick) ({ balls, wall, combo } = flyThrough(tick, { balls, wall, combo }));
      if (newWall && tick === inSpan(wallTick)) ({ wall, combo } = heard);
      const due = newBalls.filter(({ path }) => tick === inSpan(path.tick));
      balls = [...balls.filter(({ id }) => !due.some((ball) => ball.id === id)), ...due].sort((a, b) => a.id - b.id);
    }
    if (misflown) ({ wall, combo } = heard);
    this.#heard = heard;
    this.#board = { ...heard, balls: balls.filter(exists), wall, combo };
  }
}

/**
 * What the host sends after one more tick. A ball that gets to the paddle keeps its path: only the host can say what
 * becomes of it.
 * @param {number} tick @param {Pick<Heard, "balls" | "wall" | "combo">} before
 */
function flyThrough(tick, before) {
  const wall = Uint8Array.from(before.wall);
  let { combo } = before;
  const balls = before.balls.map((ball) => {
    const { path, fadesAt = Infinity } = ball;
    if (tick <= path.tick || tick >= fadesAt || (path.dy > 0 && along(path, tick).y >= ON_PADDLE)) return ball;
    const motion = along(path, tick - 1);
    let bounced = false;
    for (let step = 0; step < STEPS_PER_TICK; step++) {
      stepBall(motion, wall, NO_DEFENCE, (kind) => {
        bounced = true;
        if (kind === "brick") combo++;
      });
    }
    return bounced ? { ...ball, path: { ...motion, tick } } : ball;
  });
  return { balls, wall, combo };
}

/** Where the straight line leads after a tick. @param {Path} path @param {number} when */
function along({ x, y, dx, dy, tick }, when) {
  const steps = STEPS_PER_TICK * (when - tick);
  return { x: x + dx * steps, y: y + dy * steps, dx, dy };
}
