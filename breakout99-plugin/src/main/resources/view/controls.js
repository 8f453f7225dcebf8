import { clamp, PADDLE_MARGIN, WIDTH } from "./physics.js";
import { contains } from "./tiles.js";

export const MODES = ["random", "attackers", "nearly_out", "most_badges"];

/** A held key starts slowly, for fine aim, and speeds up to cross the board. In pixels and seconds. */
const KEY_SPEED = { first: 700, top: 1900, gain: 6000 };

/** Mouse, keyboard and touch. */
export class Controls {
  #sdk;
  #scene;
  #hud;
  #steer = WIDTH / 2;
  #keyHeldFor = 0;
  /** @type {number | undefined} */
  #lastSeenIn;

  /** @param {CabinetView.Sdk} sdk @param {import("./scene.js").Scene} scene @param {import("./hud.js").Hud} hud */
  constructor(sdk, scene, hud) {
    this.#sdk = sdk;
    this.#scene = scene;
    this.#hud = hud;
    hud.onAction = (action) => this.#act(action);
  }

  /** @type {CabinetView.System} */
  steer = (_, time) => {
    const { keys, pointer } = this.#sdk;
    const { main, steering } = this.#hud.layout;
    const point = pointer.touch
      ? pointer.contacts.find((finger) => steering.some((area) => contains(area, finger)))
      : pointer.moved && pointer;
    if (point && main.width > 0) this.#steer = ((point.x - main.x) / main.width) * WIDTH;

    const direction = Number(keys.down("ArrowRight", "KeyD")) - Number(keys.down("ArrowLeft", "KeyA"));
    this.#keyHeldFor = direction === 0 ? 0 : this.#keyHeldFor + time.delta;
    this.#steer +=
      direction * Math.min(KEY_SPEED.first + KEY_SPEED.gain * this.#keyHeldFor, KEY_SPEED.top) * time.delta;
    this.#steer = clamp(this.#steer, PADDLE_MARGIN, WIDTH - PADDLE_MARGIN);
    if (this.#sdk.role === "player") this.#sdk.hold("steer", Math.round(this.#steer));
  };

  /** @type {CabinetView.System} */
  command = () => {
    const { keys, pointer, audio } = this.#sdk;
    if (keys.pressed("Space", "ArrowUp", "KeyW")) this.#act("fire");
    MODES.forEach((mode, i) => {
      if (keys.pressed(`Digit${i + 1}`)) this.#act(mode);
    });
    if (keys.pressed("KeyQ")) this.#act("previous");
    if (keys.pressed("KeyE")) this.#act("next");
    if (keys.pressed("KeyM")) audio.muted = !audio.muted;
    for (const press of pointer.presses) this.#press(press);
    this.#stayWithTheLiving();
  };

  /** A spectator moves on when the player they follow goes out, but may choose to look at one who is. */
  #stayWithTheLiving() {
    const { me, target } = this.#scene;
    if (this.#sdk.role !== "player" && me?.out && me.id === this.#lastSeenIn && target) this.#sdk.follow(target.id);
    this.#lastSeenIn = me?.out ? undefined : me?.id;
  }

  /** A finger on the board steers, so it takes a second finger to fire there. @param {CabinetView.Point} point */
  #press(point) {
    const { pointer } = this.#sdk;
    const action = this.#hud.actionAt(point);
    const rival = this.#scene.rivals[this.#hud.layout.tiles.findIndex((tile) => contains(tile, point))];
    if (action) this.#act(action);
    else if (rival && !rival.out) this.#turnTo(rival.id);
    else if (!pointer.touch || pointer.contacts.length > 1) this.#act("fire");
  }

  /** @param {string} action */
  #act(action) {
    const sdk = this.#sdk;
    if (action === "again") sdk.playAgain();
    else if (action === "leave") sdk.leave();
    else if (action === "previous") this.#cycle(-1);
    else if (action === "next") this.#cycle(1);
    else if (!this.#scene.playing) return;
    else if (MODES.includes(action)) sdk.command("aim", action);
    else if (sdk.world.me?.has("held")) sdk.command("fire", {});
  }

  /** @param {number} direction */
  #cycle(direction) {
    const { rivals, target, me } = this.#scene;
    const from = (this.#sdk.role === "player" ? target : me)?.id ?? 0;
    const ids = rivals.filter((rival) => !rival.out).map((rival) => rival.id);
    const id =
      direction > 0 ? (ids.find((each) => each > from) ?? ids[0]) : (ids.findLast((each) => each < from) ?? ids.at(-1));
    if (id !== undefined) this.#turnTo(id);
  }

  /** @param {number} id */
  #turnTo(id) {
    if (this.#sdk.role !== "player") this.#sdk.follow(id);
    else if (this.#sdk.world.phase === "running") this.#sdk.command("pick", id);
  }
}
