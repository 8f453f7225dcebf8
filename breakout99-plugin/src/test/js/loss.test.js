import assert from "node:assert/strict";
import { test } from "node:test";
import { Replica } from "../../../../web/sdk/replica.js";
import { seededTest } from "../../../../web/test/seed.js";
import { seeded } from "../../../../web/test/simulation.js";
import { BoardFeed } from "../../main/resources/view/boards.js";
import { defenceAt, STEPS_PER_TICK, stepBall, UNITS_PER_PIXEL } from "../../main/resources/view/physics.js";

const ME = 1;
const PADDLE = 640;
const ROUND_TRIP_TICKS = 4;
const SHIELD = [{ power: "invincibility", from: 0, until: 65_535 }];
const GRID = { type: "grid", width: 18, height: 6, chunk: 108 };
const NAMES = "match you player wall paddle ball fadesAt effects pace combo incoming landed look".split(" ");
const components = NAMES.map((name) => ({ name, everyTicks: 1, codec: name === "wall" ? GRID : {} }));

/** One shielded board, sent as docs/protocol.md says: an entity when it changes, and again after a loss. */
class Host {
  tick = 0;
  #wall = new Uint8Array(108).fill(2);
  #combo = 0;
  #balls;
  #changed = new Set();
  /** The entities of lost packets, and the tick at which an acknowledgement shows the loss. */
  #lost = [];

  constructor(paths) {
    this.#balls = paths.map((path, i) => ({ id: ME + 1 + i, motion: { ...path }, path: { ...path, tick: 0 } }));
  }

  get board() {
    const balls = this.#balls.map(({ motion }) => [motion.x / UNITS_PER_PIXEL, motion.y / UNITS_PER_PIXEL]);
    return { balls, wall: this.#wall.join(""), combo: this.#combo };
  }

  firstPacket() {
    const records = [
      { entity: 0, component: "match", value: { phase: "running", startedAt: 0 } },
      { entity: 0, component: "you", value: { player: ME } },
      { entity: ME, component: "player", value: {} },
      { entity: ME, component: "paddle", value: PADDLE },
      { entity: ME, component: "effects", value: SHIELD },
      ...[ME, ...this.#balls.map((ball) => ball.id)].flatMap((entity) => this.#records(entity)),
    ];
    return { tick: 0, records, events: [] };
  }

  /** Plays a tick, and returns its packet unless that is lost. Lost acknowledgements put the repair off. */
  step(isLost, lostAcknowledgements) {
    this.tick++;
    for (const ball of this.#balls) this.#fly(ball);
    while (this.#lost[0]?.noticedAt <= this.tick) {
      for (const entity of this.#lost.shift().entities) this.#changed.add(entity);
    }
    const entities = [...this.#changed];
    this.#changed.clear();
    if (isLost) {
      this.#lost.push({ entities });
      return undefined;
    }
    const unnoticed = this.#lost.filter((packet) => packet.noticedAt === undefined);
    for (const packet of unnoticed) packet.noticedAt = this.tick + ROUND_TRIP_TICKS + lostAcknowledgements;
    const records = entities.flatMap((entity) => this.#records(entity));
    const roundTripMs = (ROUND_TRIP_TICKS * 1000) / 30;
    return { tick: this.tick, records, events: [], lost: unnoticed.length > 0, roundTripMs };
  }

  /** As a drop does to the other balls of a board. */
  removeBalls() {
    for (const { id } of this.#balls.splice(0)) this.#changed.add(id);
  }

  #fly(ball) {
    let bounced = false;
    for (let step = 0; step < STEPS_PER_TICK; step++) {
      stepBall(ball.motion, this.#wall, defenceAt(PADDLE, SHIELD, "opening", this.tick), (kind) => {
        bounced = true;
        if (kind !== "brick" && kind !== "paddle") return;
        this.#combo = kind === "brick" ? this.#combo + 1 : 0;
        this.#changed.add(ME);
      });
    }
    if (!bounced) return;
    ball.path = { ...ball.motion, tick: this.tick };
    this.#changed.add(ball.id);
  }

  #records(entity) {
    const ball = this.#balls.find(({ id }) => id === entity);
    if (entity !== ME) return [{ entity, owner: ME, component: "ball", value: ball?.path }];
    return [
      { entity, component: "wall", chunk: 0, value: this.#wall.slice() },
      { entity, component: "combo", value: this.#combo },
    ];
  }
}

const LOOKS = {
  "a player's own board": (feed, world, tick) =>
    feed.predict(world, { tick, present: tick + ROUND_TRIP_TICKS }, { at: () => PADDLE }),
  "a watched board": (feed, world, tick) => feed.watch(world, { tick, past: tick - 1 }, world.me),
};

/** Nobody acts, so each board that is drawn must be the one that the host has at that tick. */
function assertDrawnAsPlayed({ look, paths, ticks, isLost, lostAcknowledgements = 0, isDrawn = () => true, parts }) {
  const host = new Host(paths);
  const world = new Replica({ tickRate: 30, components });
  const feed = new BoardFeed();
  const played = [host.board];
  const drawn = [];
  world.apply(host.firstPacket());
  look(feed, world, 0);
  while (host.tick < ticks) {
    const packet = host.step(isLost(host.tick + 1), lostAcknowledgements);
    played.push(host.board);
    if (packet) world.apply(packet);
    if (isDrawn()) drawn.push(look(feed, world, world.hostTick));
  }
  const judged = drawn.filter(({ time }) => played[time]);
  assert.ok(judged.length > ticks / 2);
  for (const { time, balls, wall, combo } of judged) {
    const board = { balls: balls.map(({ x, y }) => [x, y]), wall: wall.join(""), combo };
    for (const part of parts ?? Object.keys(board)) {
      assert.deepEqual({ time, [part]: board[part] }, { time, [part]: played[time][part] });
    }
  }
}

/** From pixels, at the opening pace. */
const rising = (x, y, dx) => ({ x: x * UNITS_PER_PIXEL, y: y * UNITS_PER_PIXEL, dx, dy: -64 });

for (const [board, look] of Object.entries(LOOKS)) {
  // The first ball hits a brick in tick 3, whose packet is lost.
  const isLost = (tick) => tick === 3;

  test(`${board} keeps a lost hit when the ball's next bounce arrives without the wall`, () => {
    assertDrawnAsPlayed({ look, paths: [rising(130, 388, -96)], ticks: 20, isLost });
  });

  test(`${board} counts a lost hit once when another ball's hit brings the wall`, () => {
    assertDrawnAsPlayed({ look, paths: [rising(400, 388, 48), rising(800, 420, 48)], ticks: 20, isLost });
  });

  test(`${board} keeps a lost hit for as long as the repair takes`, () => {
    const paths = [rising(400, 388, 48), rising(800, 420, 48)];
    assertDrawnAsPlayed({ look, paths, ticks: 30, isLost, lostAcknowledgements: 10 });
  });

  seededTest(`${board} of five balls is drawn as it is played, with a fifth of the packets lost`, (seed) => {
    const random = seeded(seed);
    const paths = Array.from({ length: 5 }, () => rising(100 + Math.floor(random() * 1000), 800, 48));
    // Never so many in a row that time jumps.
    const isLost = (tick) => tick % 4 !== 0 && random() < 0.27;
    let frame = 0;
    const isDrawn = () => ++frame % 3 === 0 || random() < 0.7;
    // Only the host can say that the paddle has ended a combo, so that news may be late.
    assertDrawnAsPlayed({ look, paths, ticks: 900, isLost, isDrawn, parts: ["balls", "wall"] });
  });
}

test("a hit is taken back when it turns out that its ball had been removed", () => {
  const host = new Host([rising(400, 388, 48)]);
  const world = new Replica({ tickRate: 30, components });
  const feed = new BoardFeed();
  const wall = () => LOOKS["a player's own board"](feed, world, world.hostTick).wall.join("");
  world.apply(host.firstPacket());
  wall();
  host.removeBalls();
  host.step(true);
  const walls = Array.from({ length: 8 }, () => {
    world.apply(host.step(false, 0));
    return wall();
  });
  assert.notEqual(walls[0], host.board.wall);
  assert.equal(walls.at(-1), host.board.wall);
});
