import type { Match } from "cabinet-client";
import Phaser from "phaser";
import { TILE } from "../../../plugins/snowfort/view/motion.js";
import { FLAG, SNOWMAN, STANDING } from "../../../plugins/snowfort/view/sprites.js";
import { prediction, steering } from "./steering.js";

const CELL = 16;
const PIXELS = CELL / TILE;
const ZOOM = 3;

/** Keeps a sprite for each entity that the player is sent. */
export class Field extends Phaser.Scene {
  #match;
  #figures = new Map<number, Phaser.GameObjects.Image | Phaser.GameObjects.Arc>();
  #tiles: Phaser.GameObjects.Image[] = [];
  #systems: CabinetView.System[] = [];

  constructor(match: Match) {
    super("field");
    this.#match = match;
  }

  preload() {
    const url = new URL("sprites.png", this.#match.admission.viewUrl ?? "").href;
    this.load.setCORS("anonymous").spritesheet("sheet", url, { frameWidth: CELL });
  }

  create() {
    const match = this.#match;
    this.cameras.main.setZoom(ZOOM);
    match.onAdd("land", (_, land) => this.#lay(land));
    match.onChange("land", (_, land) => this.#lay(land));
    match.onAdd("warmth", (player) => this.#figures.set(player.id, this.add.image(0, 0, "sheet").setDepth(1)));
    match.onAdd("snowball", (ball) => this.#figures.set(ball.id, this.add.circle(0, 0, 2, 0x6f9fd8).setDepth(2)));
    match.onAdd("flag", (flag, { side }) =>
      this.#figures.set(flag.id, this.add.image(0, 0, "sheet", this.#frame(FLAG, side)).setDepth(2)),
    );
    for (const component of ["warmth", "snowball", "flag"] as const) {
      match.onRemove(component, ({ id }) => {
        this.#figures.get(id)?.destroy();
        this.#figures.delete(id);
      });
    }
    this.#systems = [steering(match, this), match.interpolate("at"), prediction(match), (world) => this.#place(world)];
  }

  update() {
    this.#match.frame(this.#systems);
  }

  #lay({ width, height, cells }: CabinetView.Grid) {
    this.cameras.main.setBounds(0, 0, width * CELL, height * CELL);
    cells.forEach((tile, i) => {
      this.#tiles[i] ??= this.add.image((i % width) * CELL, Math.floor(i / width) * CELL, "sheet").setOrigin(0);
      this.#tiles[i].setFrame(tile);
    });
  }

  #place(world: CabinetView.World) {
    for (const [id, figure] of this.#figures) {
      const entity = world.entity(id);
      const flag = entity?.get("flag");
      const at = flag ? (world.entity(flag.carrier ?? id)?.shown("at") ?? flag) : entity?.shown("at");
      figure.setVisible(at !== undefined);
      if (!at) continue;
      figure.setPosition(at.x * PIXELS, at.y * PIXELS);
      const team = entity?.get("player")?.team;
      if (team !== undefined && "setFrame" in figure)
        figure.setFrame(this.#frame(entity?.get("warmth") ? STANDING : SNOWMAN, team));
      if (entity === world.me) this.cameras.main.centerOn(figure.x, figure.y);
    }
  }

  /** Each team has a row of the sheet, under the tiles. */
  #frame(column: number, team: number) {
    return column + (1 + team) * (this.textures.get("sheet").source[0].width / CELL);
  }
}
