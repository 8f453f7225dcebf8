import { BOOST, drawIcon, fillDisc, GOLD, INK, NIGHT, OURS, POWERS, THREAT } from "./art.js";
import { brickAt, drawBoard, enterBoard } from "./paint.js";
import { Sparks } from "./sparks.js";
import { contains, markAttacker, markTarget, middle, nearest, outline } from "./tiles.js";

/** @import { Box } from "./tiles.js" */

const SHOT_SECONDS = 0.7;
const SHAKE_SECONDS = 0.35;
const SHAKE_PIXELS = 14;

/** All that moves: two boards, the marks on the tiles, and what flies between them. */
export class Arena {
  #sdk;
  #scene;
  #hud;
  #mainSparks = new Sparks();
  #sideSparks = new Sparks();
  /** @type {{from: number, to: number, power: string, age: number}[]} */
  #shots = [];
  #shakesFor = 0;

  /** @param {CabinetView.Sdk} sdk @param {import("./scene.js").Scene} scene @param {import("./hud.js").Hud} hud */
  constructor(sdk, scene, hud) {
    this.#sdk = sdk;
    this.#scene = scene;
    this.#hud = hud;
  }

  /** @param {number} from @param {number} to @param {string} power */
  shoot(from, to, power) {
    this.#shots.push({ from, to, power, age: 0 });
  }

  /** Drops the shots, the sparks and the shaking. */
  clear() {
    this.#shots = [];
    this.#mainSparks = new Sparks();
    this.#sideSparks = new Sparks();
    this.#shakesFor = 0;
  }

  shake() {
    if (!this.#sdk.reducedMotion) this.#shakesFor = SHAKE_SECONDS;
  }

  /** @type {CabinetView.System} */
  draw = (_, time) => {
    const { context: ctx, width, height } = this.#sdk.screen;
    const { main, side } = this.#hud.layout;
    ctx.clearRect(0, 0, width, height);
    this.#shakesFor = Math.max(this.#shakesFor - time.delta, 0);
    const shake = (Math.sin(this.#shakesFor * 70) * SHAKE_PIXELS * this.#shakesFor) / SHAKE_SECONDS;
    this.#drawBoard(ctx, main, this.#scene.main.board, OURS, this.#mainSparks, shake, time.delta);
    this.#drawBoard(ctx, side, this.#scene.side.board, GOLD, this.#sideSparks, 0, time.delta);
    this.#markTiles(ctx, time);
    for (const shot of this.#shots) {
      shot.age += time.delta;
      this.#drawShot(ctx, shot);
    }
    this.#shots = this.#shots.filter((shot) => shot.age < SHOT_SECONDS);
  };

  /**
   * @param {CanvasRenderingContext2D} ctx @param {Box} box @param {import("./boards.js").Board | undefined} board
   * @param {string} colour @param {Sparks} sparks @param {number} shake @param {number} seconds
   */
  #drawBoard(ctx, box, board, colour, sparks, shake, seconds) {
    ctx.save();
    enterBoard(ctx, box);
    ctx.translate(shake, 0);
    if (board) drawBoard(ctx, board, colour);
    if (board && !this.#sdk.reducedMotion) strikeSparks(board, sparks, colour);
    sparks.draw(ctx, seconds);
    ctx.restore();
  }

  /** @param {CanvasRenderingContext2D} ctx @param {CabinetView.Time} time */
  #markTiles(ctx, time) {
    const { rivals, target, attackers } = this.#scene;
    const { tiles, main } = this.#hud.layout;
    const { pointer, reducedMotion } = this.#sdk;
    const hovered = tiles.findIndex((tile) => contains(tile, pointer));
    if (rivals[hovered]?.out === false && !pointer.touch) outline(ctx, tiles[hovered], INK);
    for (const attacker of attackers) {
      const tile = tiles[rivals.indexOf(attacker)];
      if (tile) markAttacker(ctx, tile, main, reducedMotion ? 0 : time.past * 1.5);
    }
    const tile = target && tiles[rivals.indexOf(target)];
    if (tile) markTarget(ctx, tile);
  }

  /** An attack crosses the screen; with reduced motion it is a line that stands for a moment. @param {CanvasRenderingContext2D} ctx @param {{from: number, to: number, power: string, age: number}} shot */
  #drawShot(ctx, shot) {
    const [source, goal] = [this.#boxOf(shot.from), this.#boxOf(shot.to)];
    if (!source || !goal) return;
    const { main } = this.#hud.layout;
    const close = source === main || goal === main;
    const from = source === main ? nearest(main, middle(goal)) : middle(source);
    const to = goal === main ? nearest(main, from) : middle(goal);
    const head = this.#sdk.reducedMotion ? 1 : Math.min((shot.age / SHOT_SECONDS) * 1.3, 1);
    const tail = this.#sdk.reducedMotion ? 0 : Math.max((shot.age / SHOT_SECONDS) * 1.3 - 0.3, 0);
    /** @param {number} share @returns {[number, number]} */
    const along = (share) => [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];

    ctx.save();
    // Nothing may pass for a ball on the large board.
    ctx.beginPath();
    ctx.rect(0, 0, this.#sdk.screen.width, this.#sdk.screen.height);
    if (!close) ctx.rect(main.x, main.y, main.width, main.height);
    ctx.clip("evenodd");
    const colour = goal === main ? THREAT : close ? OURS : `${GOLD}99`;
    ctx.strokeStyle = colour;
    ctx.lineWidth = close ? 4 : 1.5;
    ctx.beginPath();
    ctx.moveTo(...along(tail));
    ctx.lineTo(...along(head));
    ctx.stroke();
    fillDisc(ctx, colour, ...along(head), close ? 17 : 3);
    ctx.strokeStyle = NIGHT;
    if (close) drawIcon(ctx, POWERS[shot.power].icon, ...along(head), 22);
    ctx.restore();
  }

  /** @param {number} playerId @returns {Box | undefined} */
  #boxOf(playerId) {
    const { main, tiles } = this.#hud.layout;
    if (playerId === this.#scene.main.player?.id) return main;
    return tiles[this.#scene.rivals.findIndex((rival) => rival.id === playerId)];
  }
}

/** @param {import("./boards.js").Board} board @param {Sparks} sparks @param {string} colour */
function strikeSparks(board, sparks, colour) {
  for (const { kind, brick, x, y } of board.contacts) {
    if (kind === "paddle") sparks.burst(x, y, colour, 6, 220);
    if (kind === "shield") sparks.burst(x, y, BOOST, 12, 300);
    if (kind === "drop") sparks.burst(x, y, THREAT, 40, 650);
    if (kind !== "brick") continue;
    const at = brickAt(brick);
    sparks.burst(at.x, at.y, at.colour, board.wall[brick] === 0 ? 16 : 4, 300);
  }
}
