import { ICONS, POWERS } from "./art.js";
import { chip, element, icon } from "./elements.js";
import { inForce, queued } from "./labels.js";
import { PAGE } from "./page.js";
import { TICKS_PER_SECOND } from "./physics.js";
import { contains, layOutTiles } from "./tiles.js";

/** @import { Label } from "./labels.js" */
/** @import { Box } from "./tiles.js" */
/** @import { Scene, Showing } from "./scene.js" */

const OFFERS_WAKE_SECONDS = 1.5;
/** @type {Record<string, string>} */
export const PACES = { opening: "Opening", half_left: "Faster", final: "Final stretch", sudden_death: "Sudden death" };
const FEED_LINES = 6;
const SUDDEN_DEATH_TOLL_SECONDS = 15;
const FEW_LIVES = 5;
const QUEUE_LENGTH = 3;
const EARNED_BY = { striped: "bricks", neon: "knock-outs", golden: "win" };
const SMALL_BOARD_PIXELS = 560;

/** The words and buttons. Their style sheet lays the screen out, and the canvas draws into the boxes it leaves. */
export class Hud {
  /** @type {(action: string) => void} */
  onAction = () => {};
  /** In CSS pixels. @type {{main: Box, side: Box, aroundMain: Box, pad: Box, tiles: Box[]}} */
  layout;

  #sdk;
  #scene;
  #root = element("div", "hud");
  /** What each part was last filled from. @type {Map<string, string>} */
  #filled = new Map();
  #tileCount = 0;
  /** Who knocked each player out. @type {Map<number, number | null>} */
  #beatenBy = new Map();
  #secondsOut = 0;

  /** @param {CabinetView.Sdk} sdk @param {Scene} scene */
  constructor(sdk, scene) {
    this.#sdk = sdk;
    this.#scene = scene;
    this.#root.innerHTML = PAGE;
    this.#root.classList.toggle("watching", sdk.role !== "player");
    this.#part('[data-action="again"]').hidden = !sdk.canPlayAgain;
    this.#part('[data-action="fire"]').toggleAttribute("disabled", sdk.role !== "player");
    // The pointer passes through to the canvas, so these clicks come from the keyboard.
    for (const button of this.#root.querySelectorAll("button")) {
      button.addEventListener("click", () => this.onAction(button.dataset.action ?? ""));
    }
    document.body.append(this.#root);
    this.layout = this.#measure();
    const sizes = new ResizeObserver(() => {
      this.layout = this.#measure();
    });
    for (const box of this.#root.querySelectorAll(".fit, .tiles, .pad")) sizes.observe(box);
  }

  /** @type {CabinetView.System} */
  show = (world, time) => {
    const { me, main, side, left, players, rivals, attackers } = this.#scene;
    const playing = this.#sdk.role === "player" && !me?.out;
    this.#root.classList.toggle("playing", playing);
    this.#root.classList.toggle("out", me?.out === true);
    // The card comes up under the thumb that was steering.
    this.#secondsOut = me?.out ? this.#secondsOut + time.delta : 0;
    this.#part(".offers").inert = this.#secondsOut < OFFERS_WAKE_SECONDS;
    if (this.#tileCount !== rivals.length) this.layout = this.#measure();

    const pace = paceLabel(world.get("pace"), time.tick);
    this.#fill(".left", [left, players.size], () => [element("b", "figure", String(left)), ` of ${players.size} left`]);
    this.#fill(".pace", pace, () => [pace]);
    const threat = attackers.length > 0 ? `Targeted by ${attackers.length}` : "";
    this.#showPlate(".main .plate", main, playing ? "You" : "Watching", threat);
    this.#showPlate(".side .plate", side, "Target", "");
    this.#showEffects(main.board);
    this.#showHand(world.me?.get("held"));
    this.#showIncoming(main.board);
    this.#showMode(world.me?.get("mode"));
    if (me?.out) {
      this.#showResult(world.me?.get("tally"));
      this.#showGoal(world.me?.get("goal"));
    }
  };

  /** The button under a point. @param {CabinetView.Point} point */
  actionAt(point) {
    const buttons = [...this.#root.querySelectorAll("button")];
    return buttons.find((button) => contains(button.getBoundingClientRect(), point))?.dataset.action;
  }

  /** Flashes a line across the large board. @param {string} text @param {"good" | "bad" | "news"} tone */
  announce(text, tone) {
    this.#part(".banner").replaceChildren(element("span", tone, text));
  }

  /** @param {number} victim @param {number} place @param {number | null} by */
  reportKnockOut(victim, place, by) {
    const scene = this.#scene;
    const mine = [victim, by].includes(scene.me?.id ?? 0);
    const words = [scene.nameOf(victim), ...(by === null ? [" went out"] : [" lost to ", scene.nameOf(by)])];
    const names = words.map((word, i) => element(i % 2 === 0 ? "bdi" : "i", "", word));
    const feed = this.#part(".feed");
    feed.prepend(element("li", mine ? "mine" : "", element("b", "", `#${place}`), ...names));
    feed.children[FEED_LINES]?.remove();
    this.#beatenBy.set(victim, by);
  }

  clearFeed() {
    this.#part(".feed").replaceChildren();
  }

  clearBanner() {
    this.#part(".banner").replaceChildren();
  }

  /** @param {string} part @param {Showing} showing @param {string} title @param {string} threat */
  #showPlate(part, { player }, title, threat) {
    const { name, bot, lives = 0, badges } = player ?? {};
    this.#fill(part, [title, name, bot, lives, badges, threat], () => {
      if (name === undefined) return [];
      return [
        element("small", "", title),
        element("bdi", "", name),
        bot ? element("span", "bot", "BOT") : "",
        element("span", "threat", threat),
        badges ? element("span", "badges", icon(ICONS.badge), String(badges)) : "",
        hearts(lives),
      ];
    });
  }

  /** @param {Showing["board"]} board */
  #showEffects(board) {
    const labels = board ? inForce(board) : [];
    this.#fill(".effects", labels, () => labels.map((label) => this.#chipOf(label)));
  }

  /** @param {Showing["board"]} board */
  #showIncoming(board) {
    const labels = board ? queued(board) : [];
    this.#fill(".incoming", labels, () => [
      element("small", "", labels.length > 0 ? "Incoming: 3 hits cancel one" : "No attack incoming"),
      ...labels.map((label) => this.#chipOf(label)),
    ]);
  }

  /** @param {Label} label */
  #chipOf({ power, seconds, from }) {
    return chip(
      power,
      seconds === undefined ? "" : element("time", "", `${seconds} s `),
      from === undefined ? "" : element("bdi", "", this.#scene.nameOf(from)),
    );
  }

  /** @param {string | undefined} held */
  #showHand(held) {
    const blocked = this.#scene.side.board?.incoming.length === QUEUE_LENGTH;
    const { pointer, role } = this.#sdk;
    const how = role !== "player" ? "Held" : pointer.touch ? "Tap" : "Click or Space";
    this.#fill('[data-action="fire"]', [held, blocked, how], () => {
      if (!held)
        return [
          element(
            "span",
            "chip empty",
            element("b", "", "No power-up"),
            element("small", "", "Hit 5 bricks in one go"),
          ),
        ];
      const { attack, does } = POWERS[held];
      return [
        chip(held, attack && blocked ? "The target's queue is full" : `${how}: ${does} for ${attack ? "them" : "you"}`),
      ];
    });
  }

  /** @param {string | undefined} mode */
  #showMode(mode) {
    for (const button of this.#part(".modes").querySelectorAll("button")) {
      const pressed = String(button.dataset.action === mode);
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
    }
  }

  /** @param {{knockOuts: number, bricks: number, bestCombo: number, seconds: number} | undefined} tally */
  #showResult(tally) {
    const { me, players } = this.#scene;
    this.#fill(".result h2", me?.place, () => [element("b", "figure", `#${me?.place ?? "–"}`), ` of ${players.size}`]);
    const by = this.#beatenBy.get(me?.id ?? 0);
    const cause = by ? `Knocked out by ${this.#scene.nameOf(by)}` : "Knocked out";
    this.#fill(".cause", cause, () => [cause]);
    this.#fill(".result dl", tally, () => {
      if (!tally) return [];
      const time = `${Math.floor(tally.seconds / 60)}:${String(tally.seconds % 60).padStart(2, "0")}`;
      const figures = { KOs: tally.knockOuts, Bricks: tally.bricks, Combo: tally.bestCombo, Time: time };
      return Object.entries(figures).map(([label, figure]) =>
        element("div", "", element("dt", "", label), element("dd", "", String(figure))),
      );
    });
  }

  /** @param {{look: keyof typeof EARNED_BY, has: number, needs: number} | undefined} goal */
  #showGoal(goal) {
    this.#fill(".goal", goal, () =>
      goal ? [`Next paddle: ${goal.look}, ${goal.has} of ${goal.needs} ${EARNED_BY[goal.look]}`] : [],
    );
  }

  /** Rebuilds a part only when its facts change. @param {string} part @param {unknown} facts @param {() => (Node | string)[]} build */
  #fill(part, facts, build) {
    const key = JSON.stringify([facts]);
    if (this.#filled.get(part) === key) return;
    this.#filled.set(part, key);
    this.#part(part).replaceChildren(...build());
  }

  #measure() {
    this.#tileCount = this.#scene.rivals.length;
    /** @param {string} part */
    const box = (part) => this.#part(part).getBoundingClientRect();
    const main = box(".main .board");
    this.#part(".main .board").classList.toggle("small", main.width < SMALL_BOARD_PIXELS);
    return {
      main,
      side: box(".side .board"),
      aroundMain: box(".main .fit"),
      pad: box(".pad"),
      tiles: layOutTiles([box(".tiles.first"), box(".tiles.second")], this.#tileCount),
    };
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(selector));
  }
}

/** @param {number} lives */
function hearts(lives) {
  const all = Array.from({ length: lives }, () => icon(ICONS.heart));
  for (const heart of all.slice(1)) heart.classList.add("spare");
  const count = element("b", "count", lives > 0 ? String(lives) : "");
  const row = element("span", lives > FEW_LIVES ? "lives many" : "lives few", ...all, count);
  return Object.assign(row, { role: "img", ariaLabel: `${lives} lives` });
}

/** @param {string | undefined} pace @param {number} tick */
function paceLabel(pace, tick) {
  if (pace !== "sudden_death") return PACES[pace ?? ""] ?? "";
  const seconds = SUDDEN_DEATH_TOLL_SECONDS - (Math.floor(tick / TICKS_PER_SECOND) % SUDDEN_DEATH_TOLL_SECONDS);
  return `−1 life in ${seconds} s`;
}
