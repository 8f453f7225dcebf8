import { forecast } from "./forecast.js";
import { defenceAt, stepPaddle } from "./physics.js";
import { Reconciler } from "./reconciler.js";

/**
 * @typedef {{power: string, from: number, landsAt: number, lasts: number}} Attack
 *
 * @typedef {object} Board A player's board at one moment, ready to draw.
 * @property {number} time
 * @property {import("./forecast.js").Ball[]} balls
 * @property {Uint8Array} wall
 * @property {import("./physics.js").Defence} defence
 * @property {import("./physics.js").Effect[]} effects
 * @property {Attack[]} incoming
 * @property {Attack[]} landed the last of each kind, oldest first
 * @property {number} combo
 * @property {string} look of its paddle
 * @property {import("./forecast.js").Contact[]} contacts since the last frame
 *
 * @typedef {import("./forecast.js").Known & {tick: number, combo: number, look: string, incoming: Attack[], landed: Attack[]}} Heard
 */

/** A frame further than this from the last is a jump in time, not motion. */
const JUMP_TICKS = 15;

/** Paddles are sent every other tick, so the SDK shows them this far behind `time.past`. */
const PADDLE_DELAY_TICKS = 1;

/** The systems that move paddles. They come after input is held, and before any board is read. @param {CabinetView.Game} game */
export function paddleSystems(game) {
  return {
    interpolation: game.interpolate("paddle"),
    prediction: game.predict("paddle", (paddle, inputs) => stepPaddle(paddle, inputs.steer)),
  };
}

/** Follows one board from frame to frame. It needs no browser. */
export class BoardFeed {
  /** @type {CabinetView.Entity | undefined} */
  #player;
  /** @type {Reconciler | undefined} */
  #reconciler;
  /** Of a watched board, oldest first. @type {Heard[]} */
  #history = [];
  #lastTime = 0;

  /**
   * The player's own board, at the tick where the host will judge what they do now.
   * @param {CabinetView.World} world @param {CabinetView.Time} time @param {CabinetView.Prediction} paddle
   */
  predict(world, time, paddle) {
    const { me } = world;
    const heard = me && this.#hear(world, me, time.tick);
    if (!heard) return undefined;
    return this.#boardAt(time.present, heard, me.shown("paddle"), (tick) => paddle.at(me, tick));
  }

  /**
   * Somebody else's board, a moment ago, when both their paddle and their balls are known.
   * @param {CabinetView.World} world @param {CabinetView.Time} time @param {CabinetView.Entity | undefined} player
   */
  watch(world, time, player) {
    const heard = player && this.#hear(world, player, time.tick);
    if (!heard) return undefined;
    const moment = time.past - PADDLE_DELAY_TICKS;
    if (moment - this.#lastTime > JUMP_TICKS) this.#history = [];
    this.#history = [...this.#history.filter((old) => old.tick < time.tick), heard];
    // Start from before the last frame, so that the forecast passes every contact since.
    while (this.#history.length > 1 && this.#history[1].tick <= this.#lastTime) this.#history.shift();
    const paddle = player.shown("paddle");
    return this.#boardAt(moment, this.#history[0], paddle, () => paddle);
  }

  /**
   * The board after the newest tick that the host has told of.
   * @param {CabinetView.World} world @param {CabinetView.Entity} player @param {number} tick
   */
  #hear(world, player, tick) {
    const heard = hear(world, player, tick);
    if (!heard) return undefined;
    const last = player === this.#player ? this.#reconciler : undefined;
    this.#player = player;
    if (last && tick >= last.board.tick && tick - last.board.tick <= JUMP_TICKS) {
      last.add(heard, Math.max(player.knownAt("wall"), player.knownAt("combo")));
      return last.board;
    }
    this.#history = [];
    this.#reconciler = new Reconciler(heard);
    return heard;
  }

  /**
   * @param {number} time @param {Heard} heard @param {number} shownPaddle @param {(tick: number) => number} paddleAt
   * @returns {Board}
   */
  #boardAt(time, heard, shownPaddle, paddleAt) {
    const { balls, wall, contacts } = forecast(heard, paddleAt, time);
    const since = time - this.#lastTime > JUMP_TICKS ? time : this.#lastTime;
    this.#lastTime = time;
    let { combo, effects, incoming, landed } = heard;
    for (const { kind } of contacts) {
      if (kind === "brick") combo++;
      else if (kind === "paddle" || kind === "drop") combo = 0;
    }
    const defence = defenceAt(shownPaddle, effects, heard.pace, Math.ceil(time));
    const fresh = contacts.filter((contact) => contact.time > since);
    return { time, balls, wall, defence, effects, incoming, landed, combo, look: heard.look, contacts: fresh };
  }
}

/** @param {CabinetView.World} world @param {CabinetView.Entity} player @param {number} tick @returns {Heard | undefined} */
function hear(world, player, tick) {
  if (!player.has("wall") || !player.has("paddle")) return undefined;
  return {
    tick,
    balls: player
      .owned("ball")
      .map((ball) => ({ id: ball.id, path: ball.get("ball"), fadesAt: ball.get("fadesAt") }))
      .sort((a, b) => a.id - b.id),
    wall: player.get("wall").cells,
    effects: player.get("effects") ?? [],
    pace: world.get("pace") ?? "opening",
    combo: player.get("combo") ?? 0,
    look: player.get("look") ?? "classic",
    incoming: player.get("incoming") ?? [],
    landed: player.get("landed") ?? [],
  };
}
