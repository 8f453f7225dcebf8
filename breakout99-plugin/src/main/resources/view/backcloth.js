import { GOLD, OURS } from "./art.js";
import { drawBackdrop, enterBoard } from "./paint.js";
import { drawTile } from "./tiles.js";

/** A canvas behind the SDK's for what seldom changes: the boards' backdrops, and the tiles. */
export class Backcloth {
  #screen;
  #scene;
  #hud;
  #canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** @type {import("./hud.js").Hud["layout"] | undefined} */
  #layout;
  /** What each tile was last drawn from. @type {string[]} */
  #drawn = [];

  /** @param {CabinetView.Screen} screen @param {import("./scene.js").Scene} scene @param {import("./hud.js").Hud} hud */
  constructor(screen, scene, hud) {
    this.#screen = screen;
    this.#scene = scene;
    this.#hud = hud;
    screen.canvas.before(this.#canvas);
  }

  /** @type {CabinetView.System} */
  draw = () => {
    const { layout } = this.#hud;
    const { width, height } = this.#screen.canvas;
    if (layout !== this.#layout || width !== this.#canvas.width || height !== this.#canvas.height) this.#startAfresh();
    this.#scene.rivals.forEach((rival, i) => {
      const tile = layout.tiles[i];
      const facts = [rival.id, rival.place, rival.out, rival.lives, rival.badges, rival.skyline].join();
      if (!tile || facts === this.#drawn[i]) return;
      this.#drawn[i] = facts;
      this.#context.clearRect(tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2);
      drawTile(this.#context, tile, rival);
    });
  };

  #startAfresh() {
    const { canvas, pixelRatio } = this.#screen;
    this.#layout = this.#hud.layout;
    this.#drawn = [];
    Object.assign(this.#canvas, { width: canvas.width, height: canvas.height });
    this.#context.scale(pixelRatio, pixelRatio);
    this.#drawBackdrop(this.#layout.main, OURS);
    this.#drawBackdrop(this.#layout.side, GOLD);
  }

  /** @param {import("./tiles.js").Box} box @param {string} colour */
  #drawBackdrop(box, colour) {
    this.#context.save();
    enterBoard(this.#context, box);
    drawBackdrop(this.#context, colour);
    this.#context.restore();
  }
}
