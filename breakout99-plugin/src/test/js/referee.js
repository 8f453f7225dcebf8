import { Inbox } from "../../../../web/sdk/inbox.js";
import { Header, welcomeKey } from "../../../../web/sdk/packets.js";
import { Replica } from "../../../../web/sdk/replica.js";
import { defenceAt, HEIGHT, UNITS_PER_PIXEL } from "../../main/resources/view/physics.js";

/** Counts what the host decided on one board, from its packets before any is delayed or lost. */
export class Referee {
  returns = 0;
  #inbox;
  #world;
  #paths = new Map();
  #served = new Set();
  #bounces = new Set();

  constructor(schema) {
    this.#inbox = new Inbox(schema);
    this.#world = new Replica(schema);
  }

  /** Every serve but the first follows a drop. */
  get drops() {
    return this.#served.size - 1;
  }

  /** Whether the host sent a ball back up within a tick of this one. */
  bouncedAt(tick) {
    return [tick - 1, tick, tick + 1].some((near) => this.#bounces.has(near));
  }

  hear(packet) {
    const read = packet[0] === Header.GAME_DATA && !welcomeKey(packet) && this.#inbox.read(packet);
    if (!read) return;
    this.#world.apply(read.update);
    const { me } = this.#world;
    for (const ball of me?.owned("ball") ?? []) {
      const path = ball.get("ball");
      if (!ball.has("fadesAt")) this.#served.add(ball.id);
      if (this.#paths.get(ball.id)?.dy > 0 && path.dy < 0 && path.y > (HEIGHT / 2) * UNITS_PER_PIXEL) {
        this.#bounces.add(path.tick);
        if (!defenceAt(0, me.get("effects"), "opening", path.tick).shielded) this.returns++;
      }
      this.#paths.set(ball.id, path);
    }
  }
}
