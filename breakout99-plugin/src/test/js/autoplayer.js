import { BoardFeed, paddleSystems } from "../../main/resources/view/boards.js";
import { clamp, PADDLE_TOP, WIDTH } from "../../main/resources/view/physics.js";

/** How much of the paddle's half width it may aim with. Near the ends, a small error is a miss. */
const AIM = 0.9;

/**
 * Plays by the board that the view would draw. It keeps the paddle under the ball and never works out where a ball
 * will land, so a ball drawn in the wrong place costs it returns.
 */
export class Autoplayer {
  /** The ticks at which its board showed the paddle hit a ball. */
  hitsShown = [];
  #game;
  #systems;
  #steer = WIDTH / 2;
  #aim = 0;
  #held;

  /** Without prediction it sees its own board as a spectator would. */
  constructor(game, predicts) {
    const { interpolation, prediction } = paddleSystems(game);
    const feed = new BoardFeed();
    const look = (world, time) => {
      const board = predicts ? feed.predict(world, time, prediction) : feed.watch(world, time, world.me);
      if (board) this.#follow(board);
    };
    const hold = () => game.hold("steer", this.#steer);
    this.#game = game;
    this.#systems = [hold, interpolation, ...(predicts ? [prediction] : []), look, (world) => this.#fire(world)];
  }

  frame() {
    this.#game.frame(this.#systems);
  }

  #follow({ balls, contacts, defence }) {
    for (const contact of contacts.filter(({ kind }) => kind === "paddle")) {
      this.hitsShown.push(Math.ceil(contact.time));
      this.#aim = (2 * Math.random() - 1) * AIM;
    }
    const due = (ball) => (ball.dy > 0 ? (PADDLE_TOP - ball.y) / ball.dy : 1000 + ball.y);
    const [next] = balls.toSorted((a, b) => due(a) - due(b));
    if (next) this.#steer = clamp(Math.round(next.x + (this.#aim * defence.paddleWidth) / 2), 0, WIDTH);
  }

  #fire(world) {
    const held = world.me?.get("held");
    if (held && held !== this.#held) this.#game.command("fire", {});
    this.#held = held;
  }
}
