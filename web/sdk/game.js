import { blendOf } from "./blend.js";
import { Reader } from "./bytes.js";
import { Clock } from "./clock.js";
import { commandNamed, declared, decode, encode } from "./codec.js";
import { predictionOf, spawnsOf } from "./prediction.js";
import { Replica } from "./replica.js";
import { Timeline } from "./timeline.js";

/** @import { Source, Update } from "./source.js" */

const MAX_DELTA_SECONDS = 0.1;
/** More of the match than this between two frames is a jump, as after a hidden tab. */
const JUMP_SECONDS = 2;
/** In a game that rewinds: the input that says how far the picture lags, in eighths of a tick. */
const LAG = "~lag";
const LAG_PARTS = 8;

/**
 * The part of the SDK that needs no browser: a replica fed by a source, its clock, and the player's input. Its
 * methods are bound, so a view may destructure them.
 * @implements {CabinetView.Game}
 */
export class Game {
  #source;
  #now;
  #timeline = new Timeline();
  /** @type {number | undefined} */
  #lastFrameAt;
  #lastFrame = { tick: 0, past: 0, restarts: -1 };
  /** Undefined unless the game rewinds. @type {number | undefined} */
  #mostLag;

  /** @param {Source} source @param {() => number} now in milliseconds */
  constructor(source, now = () => performance.now()) {
    this.schema = source.schema;
    this.role = source.role;
    this.world = new Replica(source.schema);
    this.clock = new Clock(source.schema.tickRate);
    this.#source = source;
    const lag = source.schema.inputs.find(({ name }) => name === LAG)?.codec;
    this.#mostLag = lag?.type === "int" ? lag.max : undefined;
    this.#now = now;
    source.subscribe((update) => this.#receive(update));
  }

  /**
   * Runs one display frame.
   * @param {CabinetView.System[]} systems
   * @param {number} now when the frame began, which is steadier than the time at which it gets to run
   */
  frame(systems, now = this.#now()) {
    const { world, clock } = this;
    clock.advance(this.#now());
    this.#stamp();
    const delta = Math.min(MAX_DELTA_SECONDS, (now - (this.#lastFrameAt ?? now)) / 1000);
    this.#lastFrameAt = now;
    const tick = world.gameTick(world.hostTick);
    const ago = clock.ticksIn(this.#now() - now);
    const past = world.gameTick(clock.past - ago);
    const present = this.predicts ? world.gameTick(clock.present - ago) : past;
    const last = this.#lastFrame;
    const jumped = world.restarts !== last.restarts || tick - last.tick > JUMP_SECONDS * this.schema.tickRate;
    this.#lastFrame = { tick, past, restarts: world.restarts };
    try {
      for (const system of systems) system(world, { tick, past, present, delta, jumped });
    } finally {
      world.endFrame();
    }
  }

  /** @type {CabinetView.Game["hold"]} */
  hold = (name, value) => {
    const { codec } = declared(this.schema, "inputs", name);
    // Prediction must see the value as the host will, rounded by its codec and safe from later changes.
    this.#timeline.hold(name, decode(codec, new Reader(encode(codec, value, name))));
  };

  /** @type {CabinetView.Game["heldAt"]} */
  heldAt = (tick) => this.#timeline.at(this.world.startedAt + tick);

  /** @type {CabinetView.Game["command"]} */
  command = (name, value) => {
    encode(commandNamed(this.schema, this.role, name).codec, value, name);
    this.#source.command(name, value);
  };

  /** @type {CabinetView.Game["follow"]} */
  follow = (playerId) => this.#source.follow(playerId);

  /** @type {CabinetView.Game["interpolate"]} */
  interpolate = (component, blend = blendOf(this.world.component(component).codec)) => {
    const extraDelay = this.world.component(component).everyTicks - 1;
    return (_, time) => {
      const hostTick = this.world.startedAt + time.past - extraDelay;
      for (const entity of this.world.with(component)) {
        entity.show(component, entity.track(component)?.valueAt(hostTick, blend));
      }
    };
  };

  /** @type {CabinetView.Game["predict"]} */
  predict = (component, step, blend = blendOf(this.world.component(component).codec)) =>
    predictionOf(this, component, step, blend);

  /** @type {CabinetView.Game["predictSpawns"]} */
  predictSpawns = (component, blend = blendOf(this.world.component(component).codec)) =>
    spawnsOf(this, component, blend);

  get predicts() {
    return this.role === "player" && this.world.phase === "running" && this.world.me !== undefined;
  }

  /** @param {Update} update */
  #receive(update) {
    if (update.reset) this.#timeline.restart();
    this.world.apply(update);
    this.clock.observe(update, this.#now());
    // A hidden tab draws no frames, and a slow one too few.
    this.#stamp();
  }

  #stamp() {
    if (this.role !== "player" || !this.world.me) return;
    const most = this.#mostLag;
    for (const { tick, inputs } of this.#timeline.stampThrough(Math.floor(this.clock.present), most !== undefined)) {
      // What is held was chosen by the look of the last frame.
      const lag = Math.round((tick - this.world.startedAt - this.#lastFrame.past) * LAG_PARTS);
      this.#source.hold(tick, most === undefined ? inputs : { ...inputs, [LAG]: Math.max(0, Math.min(most, lag)) });
    }
  }
}
