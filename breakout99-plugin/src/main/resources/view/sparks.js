const MOST = 400;
const LIFE_SECONDS = 0.7;
const GRAVITY = 1400;

/** Chips that fly off and fade, in a board's pixels. */
export class Sparks {
  /** @type {{x: number, y: number, dx: number, dy: number, age: number, size: number, colour: string}[]} */
  #all = [];

  /** @param {number} x @param {number} y @param {string} colour @param {number} count @param {number} speed pixels a second */
  burst(x, y, colour, count, speed) {
    for (let i = 0; i < count && this.#all.length < MOST; i++) {
      const angle = Math.random() * 2 * Math.PI;
      const force = speed * (0.3 + Math.random());
      const [dx, dy] = [Math.cos(angle) * force, Math.sin(angle) * force - speed / 2];
      this.#all.push({ x, y, dx, dy, age: 0, size: 6 + Math.random() * 9, colour });
    }
  }

  /** @param {CanvasRenderingContext2D} ctx @param {number} seconds since the last frame */
  draw(ctx, seconds) {
    for (const spark of this.#all) {
      spark.age += seconds;
      spark.dy += GRAVITY * seconds;
      spark.x += spark.dx * seconds;
      spark.y += spark.dy * seconds;
      const size = spark.size * Math.max(1 - spark.age / LIFE_SECONDS, 0);
      ctx.fillStyle = spark.colour;
      ctx.fillRect(spark.x - size / 2, spark.y - size / 2, size, size);
    }
    this.#all = this.#all.filter((spark) => spark.age < LIFE_SECONDS);
  }
}
