import { COLOURS, HEIGHT, KEYS, PAPER, POINTS_IN_A_DAB, SIZES, WIDTH } from "./sheet.js";

/** @import { Dab, Point } from "./sheet.js" */

const SENT_EVERY_SECONDS = 0.08;
/** A dab that has not come back by then was refused. */
const AWAITED_SECONDS = 3;
const LEAST_STEP = 3;

/** The paper: the host's picture, and over it what this player has drawn that the host has yet to send back. */
export class Easel {
  canvas = sheet();
  brush = { colour: 0, size: 0 };
  #sdk;
  #mayDraw;
  #dried = sheet();
  /** What is on that. @type {readonly Dab[]} */
  #picture = [];
  /** @type {{dab: Dab, left: number}[]} */
  #wet = [];
  /** @type {{pointerId: number, first: boolean, points: Point[], age: number} | undefined} */
  #stroke;
  #key = Math.floor(Math.random() * KEYS);
  #stale = true;

  /** @param {CabinetView.Sdk} sdk @param {() => boolean} mayDraw */
  constructor(sdk, mayDraw) {
    this.#sdk = sdk;
    this.#mayDraw = mayDraw;
    this.canvas.onpointerdown = (event) => {
      if (!mayDraw() || this.#stroke) return;
      this.canvas.setPointerCapture(event.pointerId);
      this.#stroke = { pointerId: event.pointerId, first: true, points: [], age: 0 };
      this.#extend(event);
    };
    this.canvas.onpointermove = (event) => this.#extend(event);
    this.canvas.onpointerup = this.canvas.onpointercancel = ({ pointerId }) => {
      if (pointerId !== this.#stroke?.pointerId) return;
      this.#send();
      this.#stroke = undefined;
    };
  }

  /** @type {CabinetView.System} */
  system = (world, time) => {
    const mayDraw = this.#mayDraw();
    this.canvas.classList.toggle("live", mayDraw);
    if (!mayDraw) this.#stroke = undefined;
    if (this.#stroke) this.#stroke.age += time.delta;
    if (this.#stroke && this.#stroke.age >= SENT_EVERY_SECONDS) this.#send();

    const picture = world.get("picture") ?? [];
    if (picture !== this.#picture && picture.length + this.#picture.length > 0) this.#dry(picture);
    for (const each of this.#wet) each.left -= time.delta;
    this.#keepWet(({ left }) => left > 0 && mayDraw);
    if (!this.#stale) return;
    this.#stale = false;
    penOf(this.canvas).drawImage(this.#dried, 0, 0);
    for (const { dab } of this.#wet) paint(this.canvas, dab);
    if (this.#stroke) paint(this.canvas, { ...this.brush, points: this.#stroke.points });
  };

  /** @param {PointerEvent} event */
  #extend({ pointerId, clientX, clientY }) {
    if (pointerId !== this.#stroke?.pointerId) return;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const within = (/** @type {number} */ part, /** @type {number} */ size) =>
      Math.round(Math.max(0, Math.min(1, part)) * size);
    const point = { x: within((clientX - left) / width, WIDTH), y: within((clientY - top) / height, HEIGHT) };
    const last = this.#stroke.points.at(-1);
    if (last && Math.hypot(point.x - last.x, point.y - last.y) < LEAST_STEP) return;
    this.#stale = true;
    if (this.#stroke.points.push(point) === POINTS_IN_A_DAB) this.#send();
  }

  /** The next dab begins where this one ends. */
  #send() {
    const stroke = this.#stroke;
    if (!stroke || stroke.points.length < (stroke.first ? 1 : 2)) return;
    const dab = { key: this.#key++ % KEYS, first: stroke.first, ...this.brush, points: stroke.points };
    this.#sdk.command("draw", dab);
    this.#wet.push({ dab, left: AWAITED_SECONDS });
    this.#stroke = { ...stroke, first: false, points: stroke.points.slice(-1), age: 0 };
  }

  /** @param {readonly Dab[]} picture */
  #dry(picture) {
    const had = this.#picture.length;
    const grew = had > 0 && picture[had - 1]?.key === this.#picture[had - 1].key;
    if (!grew) blank(this.#dried);
    const added = picture.slice(grew ? had : 0);
    for (const dab of added) paint(this.#dried, dab);
    this.#keepWet(({ dab }) => !added.some(({ key }) => key === dab.key));
    this.#picture = picture;
    this.#stale = true;
  }

  /** @param {(wet: {dab: Dab, left: number}) => boolean} stays */
  #keepWet(stays) {
    this.#stale ||= !this.#wet.every(stays);
    this.#wet = this.#wet.filter(stays);
  }
}

function sheet() {
  return blank(Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }));
}

/** @param {HTMLCanvasElement} canvas */
function blank(canvas) {
  penOf(canvas).fillStyle = COLOURS[PAPER].paint;
  penOf(canvas).fillRect(0, 0, WIDTH, HEIGHT);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas @param {Pick<Dab, "colour" | "size" | "points">} dab */
function paint(canvas, { colour, size, points }) {
  if (points.length === 0) return;
  const pen = Object.assign(penOf(canvas), {
    strokeStyle: COLOURS[colour].paint,
    lineWidth: SIZES[size],
    lineCap: "round",
    lineJoin: "round",
  });
  pen.beginPath();
  // A line of no length would leave no dot.
  pen.moveTo(points[0].x - 0.1, points[0].y);
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
