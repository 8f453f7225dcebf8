import { clamp, PADDLE_MARGIN, TICKS_PER_SECOND, WIDTH } from "./physics.js";
import { contains } from "./tiles.js";

/** @import { Box } from "./tiles.js" */

export const MODES = ["random", "attackers", "nearly_out", "most_badges"];

/** A held key starts slowly, for fine aim, and speeds up to cross the board. In pixels and seconds. */
const KEY_SPEED = { first: 700, top: 1900, gain: 6000 };
/** How long a spectator sees the result of the player they follow. */
const LINGER_TICKS = 3 * TICKS_PER_SECOND;

/** Mouse, keyboard and touch. */
export class Controls {
  #sdk;
  #scene;
  #hud;
  #steer = WIDTH / 2;
  #keyHeldFor = 0;
  /** Which of how many fingers steers, and the box that stands for the board's width. @type {{finger: number, of: number, across: Box} | undefined} */
  #grip;
  /** @type {number | undefined} */
  #followed;
  #moveOnAt = 0;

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
    if (pointer.touch) this.#steerByFinger();
    else if (pointer.moved) this.#steerTo(pointer, this.#hud.layout.main);

    const direction = Number(keys.down("ArrowRight", "KeyD")) - Number(keys.down("ArrowLeft", "KeyA"));
    this.#keyHeldFor = direction === 0 ? 0 : this.#keyHeldFor + time.delta;
    this.#steer +=
      direction * Math.min(KEY_SPEED.first + KEY_SPEED.gain * this.#keyHeldFor, KEY_SPEED.top) * time.delta;
    this.#steer = clamp(this.#steer, PADDLE_MARGIN, WIDTH - PADDLE_MARGIN);
    if (this.#sdk.role === "player") this.#sdk.hold("steer", Math.round(this.#steer));
  };

  /** @type {CabinetView.System} */
  command = (_, time) => {
    const { keys, pointer, audio } = this.#sdk;
    if (keys.pressed("Space", "ArrowUp", "KeyW")) this.#act("fire");
    MODES.forEach((mode, i) => {
      if (keys.pressed(`Digit${i + 1}`)) this.#act(mode);
    });
    if (keys.pressed("KeyQ")) this.#act("previous");
    if (keys.pressed("KeyE")) this.#act("next");
    if (keys.pressed("KeyM")) audio.muted = !audio.muted;
    for (const press of pointer.presses) this.#press(press);
    if (this.#sdk.role !== "player") this.#stayWithTheLiving(time.tick);
  };

  /** A finger keeps to where it began, or the paddle would jump when it slid from the pad onto the board. */
  #steerByFinger() {
    const { contacts, presses } = this.#sdk.pointer;
    if (presses.length > 0 || contacts.length !== this.#grip?.of) {
      const { main, aroundMain, pad } = this.#hud.layout;
      const finger = contacts.findIndex((each) => contains(pad, each) || contains(aroundMain, each));
      this.#grip =
        finger < 0 ? undefined : { finger, of: contacts.length, across: contains(pad, contacts[finger]) ? pad : main };
    }
    if (this.#grip) this.#steerTo(contacts[this.#grip.finger], this.#grip.across);
  }

  /** @param {CabinetView.Point} point @param {Box} across */
  #steerTo({ x }, across) {
    if (across.width > 0) this.#steer = ((x - across.x) / across.width) * WIDTH;
  }

  /** A spectator moves on a moment after their player goes out, but may choose to look at one who is. @param {number} tick */
  #stayWithTheLiving(tick) {
    const { me, target, jumped } = this.#scene;
    if (!me) return;
    const chosen = me.id !== (this.#followed ?? me.id) || (jumped && this.#sdk.role === "replay");
    this.#followed = me.id;
    if (!me.out) this.#moveOnAt = tick + LINGER_TICKS;
    else if (chosen) this.#moveOnAt = Infinity;
    if (tick < this.#moveOnAt || !target) return;
    this.#moveOnAt = Infinity;
    this.#sdk.follow(target.id);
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
