import assert from "node:assert/strict";
import { PLAYERS } from "../script/board.js";

/** Counts what changes in the state of the client in seat 0, whose target is seat 1. */
export class Witness {
  #seen = { patches: 0, wrongViews: 0, own: 0, target: 0, paddle: 0, bricks: 0, roster: 0 };
  #previous = {};

  see({ boards, roster }) {
    const own = boards?.get("0");
    const target = boards?.get("1");
    this.#seen.patches++;
    if (!own || !target || boards.size !== 2 || roster.length !== PLAYERS) {
      this.#seen.wrongViews++;
      return;
    }
    const current = {
      own: `${own.ballX},${own.ballY}`,
      target: `${target.ballX},${target.ballY}`,
      paddle: own.paddleX,
      bricks: `${own.bricks.join("")}${target.bricks.join("")}`,
      roster: roster.map((entry) => `${entry.lives},${entry.bricksLeft}`).join(),
    };
    for (const part in current)
      if (part in this.#previous && current[part] !== this.#previous[part]) this.#seen[part]++;
    this.#previous = current;
  }

  /** Throws unless it saw a live game, and only its share of it. */
  assertLiveGame() {
    const seen = this.#seen;
    const check = (holds, fault) => assert(holds, `${fault}: ${JSON.stringify(seen)}`);
    check(seen.wrongViews === 0, "expected exactly two boards and the whole roster");
    check(seen.own > 0.9 * seen.patches, "the client's ball is not moving");
    check(seen.target > 0.9 * seen.patches, "the target's ball is not moving");
    check(seen.paddle > 0.5 * seen.patches, "input is not moving the paddle");
    check(seen.bricks > 0, "no brick was hit");
    check(seen.roster > 0, "the roster is not changing");
  }
}
