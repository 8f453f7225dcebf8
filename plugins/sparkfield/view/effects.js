/** @import { Point } from "./space.js" */

const BEAM_SECONDS = 0.18;
const RING_SECONDS = 0.4;
const MOST_EMBERS = 500;

/** Beams, embers and shock waves, which live in the view alone. */
export class Effects {
  /** From 1 just after a hit on the player, down to 0. */
  hurt = 0;
  #calm;
  /** @type {{ship: CabinetView.Entity, to: Point, colour: string, left: number}[]} */
  #beams = [];
  /** @type {(Point & {dx: number, dy: number, colour: string, left: number})[]} */
  #embers = [];
  /** @type {(Point & {radius: number, colour: string, left: number})[]} */
  #rings = [];

  /** @param {boolean} calm without shaking */
  constructor(calm) {
    this.#calm = calm;
  }

  get shake() {
    return this.#calm ? 0 : (Math.random() - 0.5) * 18 * this.hurt;
  }

  jolt() {
    this.hurt = 1;
  }

  /** @param {CabinetView.Entity} ship @param {Point} to @param {string} colour @param {boolean} hit */
  beam(ship, to, colour, hit) {
    this.#beams.push({ ship, to, colour, left: BEAM_SECONDS });
    this.embers(to, hit ? "#ffffff" : colour, hit ? 12 : 3, 380);
  }

  /** @param {Point} at @param {string} colour @param {number} radius */
  explode({ x, y }, colour, radius) {
    this.#rings.push({ x, y, radius, colour, left: RING_SECONDS });
    this.embers({ x, y }, colour, radius / 5, radius * 3.5);
  }

  /** @param {Point} at @param {string} colour @param {number} count @param {number} speed */
  embers({ x, y }, colour, count, speed) {
    for (let i = 0; i < count && this.#embers.length < MOST_EMBERS; i++) {
      const [angle, pace] = [Math.random() * 2 * Math.PI, Math.random() * speed];
      this.#embers.push({
        x,
        y,
        dx: Math.cos(angle) * pace,
        dy: Math.sin(angle) * pace,
        colour,
        left: 0.25 + Math.random() * 0.35,
      });
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} seconds since the last frame */
  draw(pen, seconds) {
    pen.save();
    pen.globalCompositeOperation = "lighter";
    pen.lineCap = "round";
    for (const { ship, to, colour, left } of this.#beams) {
      const from = ship.shown("at") ?? to;
      pen.globalAlpha = left / BEAM_SECONDS;
      for (const [style, width] of /** @type {const} */ ([
        [`${colour}66`, 20],
        [colour, 8],
        ["#fff", 3],
      ])) {
        Object.assign(pen, { strokeStyle: style, lineWidth: width });
        pen.beginPath();
        pen.moveTo(from.x, from.y);
        pen.lineTo(to.x, to.y);
        pen.stroke();
      }
    }
    for (const { x, y, radius, colour, left } of this.#rings) {
      const part = left / RING_SECONDS;
      Object.assign(pen, {
        globalAlpha: part,
        strokeStyle: colour,
        fillStyle: `${colour}44`,
        lineWidth: 4 + 14 * part,
      });
      pen.beginPath();
      pen.arc(x, y, radius * (1 - part ** 3), 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
    for (const ember of this.#embers) {
      ember.x += ember.dx * seconds * ember.left * 2;
      ember.y += ember.dy * seconds * ember.left * 2;
      Object.assign(pen, { globalAlpha: Math.min(1, ember.left * 3), fillStyle: ember.colour });
      pen.fillRect(ember.x - 3.5, ember.y - 3.5, 7, 7);
    }
    pen.restore();
    this.#age(seconds);
  }

  /** @param {number} seconds */
  #age(seconds) {
    for (const each of [...this.#beams, ...this.#rings, ...this.#embers]) each.left -= seconds;
    this.#beams = this.#beams.filter(({ left }) => left > 0);
    this.#rings = this.#rings.filter(({ left }) => left > 0);
    this.#embers = this.#embers.filter(({ left }) => left > 0);
    this.hurt = Math.max(0, this.hurt - 3 * seconds);
  }
}
