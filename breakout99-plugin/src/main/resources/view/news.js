import { POWERS } from "./art.js";
import { PACES } from "./hud.js";
import { TICKS_PER_SECOND } from "./physics.js";
import { play } from "./sounds.js";

/** What happened longer ago than this is not news. */
const NEWS_TICKS = 60;

const FIRST_SERVE_SECONDS = 3;
const PLACE_SHOWN_MS = 900;
const HIGHEST_COMBO_NOTE = 18;

/** Turns what just happened into sounds, banners, shots and the knock-out feed. */
export class News {
  #sdk;
  #scene;
  #hud;
  #arena;
  /** Paddles that were earned with the knock-out or the win, which is told first. @type {string[]} */
  #unlocked = [];
  #placedAt = Number.POSITIVE_INFINITY;
  /** @type {ReturnType<typeof factsOf> | undefined} */
  #before;

  /**
   * @param {CabinetView.Sdk} sdk @param {import("./scene.js").Scene} scene
   * @param {import("./hud.js").Hud} hud @param {import("./arena.js").Arena} arena
   */
  constructor(sdk, scene, hud, arena) {
    this.#sdk = sdk;
    this.#scene = scene;
    this.#hud = hud;
    this.#arena = arena;
  }

  /** @type {CabinetView.System} */
  tell = (world, time) => {
    const now = factsOf(world, time);
    const before = this.#before ?? now;
    this.#before = now;
    if (this.#scene.jumped) this.#hud.clearFeed();
    if (this.#scene.jumped || now.player !== before.player) {
      this.#hud.clearBanner();
      this.#arena.clear();
    } else this.#tellChanges(before, now);
    for (const event of world.events) this.#tellEvent(event, time.tick - event.tick < NEWS_TICKS);
    if (now.place && !before.place) this.#placedAt = performance.now();
    if (this.#unlocked.length > 0 && performance.now() - this.#placedAt > PLACE_SHOWN_MS) {
      this.#flash(`Paddle unlocked: ${this.#unlocked.splice(0).join(", ")}`, "good", "gained");
    }
    const { board } = this.#scene.main;
    for (const { kind } of board?.contacts ?? []) {
      if (kind !== "drop") this.#play(kind, kind === "brick" ? Math.min(board?.combo ?? 0, HIGHEST_COMBO_NOTE) : 0);
    }
  };

  /** @param {ReturnType<typeof factsOf>} before @param {ReturnType<typeof factsOf>} now */
  #tellChanges(before, now) {
    if (now.countdown !== before.countdown)
      this.#flash(now.countdown ? String(now.countdown) : "GO!", "news", "paddle");
    if (now.held && now.held !== before.held) this.#flash(`${POWERS[now.held].name} ready`, "good", "gained");
    if (before.held && !now.held && !now.place) this.#play("fired");
    if (now.lives > before.lives) this.#flash("Extra life", "good", "gained");
    if (now.lives < before.lives) {
      this.#arena.shake();
      this.#flash(now.lives === 1 ? "Last life!" : `${now.lives} lives left`, "bad", "lifeLost");
    }
    if (before.pace && now.pace !== before.pace) this.#flash(`${PACES[now.pace]}!`, "news", "faster");
    if (now.place && !before.place) {
      if (now.place === 1) this.#flash("Winner!", "good", "won");
      else this.#flash("Knocked out", "bad", "out");
    }
  }

  /** @param {CabinetView.GameEvent} event @param {boolean} fresh */
  #tellEvent({ name, entity, value }, fresh) {
    const me = this.#scene.me?.id;
    if (name === "knockedOut") this.#hud.reportKnockOut(entity.id, value.place, value.by);
    if (!fresh) return;
    if (name === "unlocked") this.#unlocked.push(value);
    if (name === "launched") this.#arena.shoot(entity.id, value.at, value.power);
    if (name === "launched" && value.at === me) this.#play("warning");
    if (name === "cancelled" && entity.id === me) this.#flash(`${POWERS[value].name} cancelled`, "good", "cancelled");
    if (name === "knockedOut" && value.by === me)
      this.#flash(`K.O. ${this.#scene.nameOf(entity.id)}`, "good", "knockOut");
  }

  /** @param {string} text @param {"good" | "bad" | "news"} tone @param {import("./sounds.js").Sound} sound */
  #flash(text, tone, sound) {
    this.#hud.announce(text, tone);
    this.#play(sound);
  }

  /** @param {import("./sounds.js").Sound} sound */
  #play(sound, raise = 0) {
    this.#sdk.audio.play((context, output) => play(context, output, sound, raise));
  }
}

/** What is worth telling when it changes. @param {CabinetView.World} world @param {CabinetView.Time} time */
function factsOf(world, time) {
  const secondsToServe = FIRST_SERVE_SECONDS - Math.floor(time.present / TICKS_PER_SECOND);
  return {
    player: world.me?.id,
    countdown: world.phase === "running" ? Math.max(secondsToServe, 0) : 0,
    pace: world.get("pace"),
    held: world.me?.get("held"),
    lives: world.me?.get("lives"),
    place: world.me?.get("place"),
  };
}
