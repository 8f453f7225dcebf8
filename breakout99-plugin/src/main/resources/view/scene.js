import { BoardFeed } from "./boards.js";

/**
 * @typedef {object} Contender What everyone knows of a player.
 * @property {number} id
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} out
 * @property {number} lives
 * @property {number} badges
 * @property {number} skyline
 * @property {number | undefined} target
 * @property {number | undefined} place
 *
 * @typedef {{player: Contender | undefined, board: import("./boards.js").Board | undefined}} Showing
 */

const NOBODY = { player: undefined, board: undefined };

/** What one frame shows, read from the replica. The other systems draw it, play it and act on it. */
export class Scene {
  /** @type {Map<number, Contender>} */
  players = new Map();
  /** Everyone but `me`, a tile each. @type {Contender[]} */
  rivals = [];
  /** @type {Contender | undefined} */
  me;
  /** @type {Contender | undefined} */
  target;
  /** The large board: that of `me`, except that a player who is out watches their target. @type {Showing} */
  main = NOBODY;
  /** @type {Showing} */
  side = NOBODY;
  left = 0;
  /** Whether the person at this screen has a paddle to move. */
  playing = false;
  /** Whether time jumped since the last frame, so that what changed is not news and old news is stale. */
  jumped = false;

  #role;
  #paddle;
  #mainFeed = new BoardFeed();
  #sideFeed = new BoardFeed();

  /** @param {CabinetView.Role} role @param {CabinetView.Prediction} paddle */
  constructor(role, paddle) {
    this.#role = role;
    this.#paddle = paddle;
  }

  /** @type {CabinetView.System} */
  read = (world, time) => {
    this.jumped = time.jumped;

    const players = world.players.map(contender);
    this.players = new Map(players.map((player) => [player.id, player]));
    const me = world.me && this.players.get(world.me.id);
    this.me = me;
    this.target = world.target && this.players.get(world.target.id);
    this.rivals = players.filter((player) => player !== me);
    this.left = players.filter((player) => !player.out).length;
    this.playing = this.#role === "player" && world.phase === "running" && me !== undefined && !me.out;

    const watched = { player: this.target, board: this.#sideFeed.watch(world, time, world.target) };
    if (this.#role === "player" && me?.out && this.target) {
      this.main = watched;
      this.side = NOBODY;
    } else {
      const board = this.playing
        ? this.#mainFeed.predict(world, time, this.#paddle)
        : this.#mainFeed.watch(world, time, world.me);
      this.main = { player: me, board };
      this.side = me?.out ? NOBODY : watched;
    }
  };

  /** Those who target the large board's player. */
  get attackers() {
    return this.rivals.filter((rival) => rival.target !== undefined && rival.target === this.main.player?.id);
  }

  /** @param {number | null} id */
  nameOf(id) {
    if (id === this.me?.id && this.#role === "player") return "You";
    return this.players.get(id ?? 0)?.name ?? "Someone";
  }
}

/** @param {CabinetView.Entity} player @returns {Contender} */
function contender(player) {
  const { name, status } = player.get("player");
  const place = player.get("place");
  return {
    id: player.id,
    name,
    bot: status === "bot",
    out: place > 1 || (status === "left" && place !== 1),
    lives: player.get("lives") ?? 0,
    badges: player.get("badges") ?? 0,
    skyline: player.get("skyline") ?? 0,
    target: player.get("target"),
    place,
  };
}
