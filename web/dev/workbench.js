import { request } from "../ui/request.js";
import { Trial } from "./trial.js";

/** @import { Build } from "./api.js" */

const POLL_MS = 200;
const MOST_PEOPLE = 8;

/** The page's state. One loop does everything that waits on the host, so restarts never overlap. */
export class Workbench {
  /** @type {Build | undefined} */
  build;
  /** @type {Trial | undefined} */
  trial;
  /** @type {import("./trial.js").Setup} */
  setup = { gameType: "", people: 1, bots: true, options: {}, saved: {} };
  conditions = { latencyMs: 0, loss: 0 };
  /** Why the last call to the host failed. */
  problem = "";
  #stale = false;

  get game() {
    return this.build?.gameTypes.find(({ id }) => id === this.setup.gameType) ?? this.build?.gameTypes[0];
  }

  /** The numbers of people that the game can start with. */
  get peopleChoices() {
    const { game } = this;
    if (!game) return [];
    const fewest = this.setup.bots ? game.fewestWithBots : game.minPlayers;
    const most = Math.max(fewest, Math.min(MOST_PEOPLE, game.maxPlayers));
    return Array.from({ length: most - fewest + 1 }, (_, i) => fewest + i);
  }

  /** @param {Partial<import("./trial.js").Setup>} changes */
  restart(changes = {}) {
    Object.assign(this.setup, changes);
    this.#stale = true;
  }

  /** @param {() => void} redraw */
  async run(redraw) {
    for (;;) {
      try {
        await this.#poll();
        this.problem = "";
      } catch (problem) {
        this.problem = /** @type {Error} */ (problem).message;
      }
      redraw();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async #poll() {
    /** @type {Build} */
    const build = await request("GET", "dev/build");
    if (build.loadedAt !== this.build?.loadedAt) this.#stale = true;
    this.build = build;
    const { game, peopleChoices, setup } = this;
    if (this.#stale && game) {
      this.#stale = false;
      setup.gameType = game.id;
      if (!peopleChoices.includes(setup.people)) setup.people = peopleChoices[0];
      const offered = Object.entries(setup.options).filter(([name]) => game.roomOptions.some((it) => it.name === name));
      setup.options = Object.fromEntries(offered);
      setup.saved = Object.fromEntries(
        Object.entries(setup.saved).filter(([name]) => game.saves.some((it) => it.name === name)),
      );
      this.trial?.close();
      const trial = new Trial(build.debugged);
      this.trial = trial;
      await trial
        .start(setup, this.conditions, () => this.restart())
        .catch((problem) => {
          trial.fault = problem.message;
        });
    }
    await this.trial?.look();
  }
}
