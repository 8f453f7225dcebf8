import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../sdk/game.js";
import { seededTest } from "./seed.js";
import { seeded } from "./simulation.js";
import { connect } from "./slider.js";

const FRAME_MS = 1000 / 60;
const ROUGH = { roundTripMs: 120, jitterMs: 20, loss: 0.05 };
const slide = (x, inputs) => x + inputs.push;

/** Plays with a restless hand, and notes what was predicted for each tick as it came. */
function play(conditions) {
  const rig = connect(conditions);
  const game = new Game(rig.connection, rig.simulation.now);
  const prediction = game.predict("x", slide);
  const random = seeded(conditions.seed);
  const frames = [];
  const steer = () => random() < 0.1 && game.hold("push", [-9, -2, 0, 0, 3, 8][Math.floor(random() * 6)]);
  const note = (world, time) => {
    const tick = Math.floor(time.present);
    if (world.me?.has("x")) frames.push({ ...time, tick, x: prediction.at(world.me, tick) });
  };
  rig.simulation.every(() => game.frame([steer, prediction, note]), FRAME_MS);

  async function measure(ms) {
    frames.length = 0;
    await rig.simulation.run(ms);
    const judged = frames.filter(({ tick }) => tick < rig.host.history.length);
    return { frames, right: judged.filter(({ tick, x }) => rig.host.history[tick] === x).length / judged.length };
  }
  return { ...rig, game, measure };
}

seededTest("on a perfect link every prediction comes true", async (seed) => {
  const { measure } = play({ seed });
  await measure(2000);
  assert.equal((await measure(20_000)).right, 1);
});

for (const everyTicks of [1, 3]) {
  seededTest(`on a rough link, predictions of what is sent every ${everyTicks} ticks come true`, async (first) => {
    for (let seed = first; seed < first + 5; seed++) {
      const { measure, game } = play({ ...ROUGH, everyTicks, seed, firstTick: 65_000 });
      await measure(3000);
      const { right } = await measure(40_000);
      assert.ok(right > 0.99, `${right} were right`);
      assert.ok(game.clock.lead < 10, `the lead is ${game.clock.lead} ticks`);
    }
  });
}

seededTest("both hands of the clock move evenly despite jitter", async (seed) => {
  const { measure } = play({ ...ROUGH, seed });
  await measure(3000);
  const { frames } = await measure(20_000);
  for (const hand of ["past", "present"]) {
    const steps = frames.slice(1).map((frame, i) => frame[hand] - frames[i][hand]);
    assert.ok(Math.min(...steps) > 0.4 && Math.max(...steps) < 0.6, hand);
  }
});

seededTest("the lead follows the round trip up and down", async (seed) => {
  const { measure, link, game } = play({ roundTripMs: 20, seed });
  await measure(3000);
  link.roundTripMs = 400;
  await measure(8000);
  assert.equal((await measure(3000)).right, 1);
  link.roundTripMs = 20;
  await measure(15_000);
  assert.equal((await measure(3000)).right, 1);
  assert.ok(game.clock.lead < 5, `the lead is ${game.clock.lead} ticks`);
});

seededTest("predictions come true again after the host stalls", async (seed) => {
  const { measure, host, simulation } = play({ roundTripMs: 60, seed });
  await measure(3000);
  host.stop();
  await measure(2000);
  simulation.every(() => host.step(), 1000 / 30);
  await measure(4000);
  assert.equal((await measure(3000)).right, 1);
});

seededTest("input shows in the frame that holds it", async (seed) => {
  const { simulation, connection } = connect({ ...ROUGH, seed });
  const game = new Game(connection, simulation.now);
  await simulation.run(1005);
  let shown;
  game.frame([() => game.hold("push", 9), game.predict("x", slide), (world) => (shown = world.me.shown("x"))]);
  assert.ok(shown > 0);
  assert.equal(game.world.me.get("x"), 0);
});

for (const everyTicks of [1, 3]) {
  seededTest(`steady motion sent every ${everyTicks} ticks is drawn steadily despite jitter`, async (seed) => {
    const { simulation, connection, host } = connect({ roundTripMs: 120, jitterMs: 15, everyTicks, seed });
    const game = new Game(connection, simulation.now);
    host.push = 6;
    await simulation.run(3000);
    const shown = [];
    simulation.every(() => game.frame([game.interpolate("x"), (world) => shown.push(world.me.shown("x"))]), FRAME_MS);
    await simulation.run(10_000);
    const steps = shown.slice(1).map((x, i) => x - shown[i]);
    assert.ok(Math.min(...steps) > 2 && Math.max(...steps) < 4, `${Math.min(...steps)} to ${Math.max(...steps)}`);
  });
}

test("a paused source stops the clock, and a fast one hurries it", () => {
  let now = 0;
  let feed;
  const game = new Game(
    { schema: { tickRate: 30, components: [], inputs: [] }, subscribe: (to) => (feed = to) },
    () => now,
  );
  feed({ tick: 50, records: [], events: [], speed: 0 });
  now += 1000;
  game.frame([]);
  assert.equal(game.clock.past, 50);
  for (let tick = 50; tick <= 290; tick++, now += 1000 / 120) feed({ tick, records: [], events: [], speed: 4 });
  assert.ok(Math.abs(game.clock.past - 289) < 0.1);
});

test("a misspelt name or a value out of range is an error that says so", () => {
  const game = new Game(connect().connection);
  assert.throws(() => game.hold("psuh", 1), /"psuh" is not among the inputs: push/);
  assert.throws(() => game.hold("push", 1.5), /push must be a whole number, not 1.5/);
  assert.throws(() => game.command("say", -1), /say must be from 0 to 65535, not -1/);
  assert.throws(() => game.world.with("y"), /"y" is not among the components/);
});

test("time jumps in the first frame and after a long gap, and not in between", async () => {
  const { connection, simulation } = connect({});
  const game = new Game(connection, simulation.now);
  const jumps = [];
  for (const ms of [500, 100, 100, 5000, 100]) {
    await simulation.run(ms);
    game.frame([(_, time) => jumps.push(time.jumped)]);
  }
  assert.deepEqual(jumps, [true, false, false, true, false]);
});

seededTest("a wrong prediction is eased away, but a jump of the blend is not", async (seed) => {
  const jumping = (from, to, part) => (Math.abs(to - from) > 500 ? to : from + (to - from) * part);
  const { simulation, connection, host } = connect({ roundTripMs: 100, seed });
  const game = new Game(connection, simulation.now);
  const shown = [];
  const systems = [
    () => game.hold("push", 0),
    game.predict("x", slide, jumping),
    ({ me }) => shown.push(me?.shown("x")),
  ];
  simulation.every(() => game.frame(systems), FRAME_MS);
  await simulation.run(2000);

  shown.length = 0;
  host.x = 300;
  await simulation.run(2000);
  const steps = shown.slice(1).map((x, i) => x - shown[i]);
  assert.ok(Math.min(...steps) >= 0 && Math.max(...steps) < 60, `steps of up to ${Math.max(...steps)}`);
  assert.equal(shown.at(-1), 300);

  shown.length = 0;
  host.x = 5000;
  await simulation.run(500);
  assert.deepEqual([...new Set(shown)], [300, 5000]);
});

test("an expected spawn shows at once, becomes the host's without a jump, and goes if the host has none", () => {
  let now = 0;
  let feed;
  const number = { type: "int", wire: "i32", min: 0, max: 9999 };
  const components = ["match", "you", "player", "shot"].map((name) => ({ name, everyTicks: 1, codec: number }));
  const source = { schema: { tickRate: 30, components, inputs: [] }, role: "player", subscribe: (to) => (feed = to) };
  const game = new Game(source, () => now);
  const shots = game.predictSpawns("shot");
  let tick = 0;
  function step(...records) {
    now += 1000 / 30;
    feed({ tick: ++tick, records, events: [] });
    game.frame([shots]);
    return [...shots.values];
  }
  step(
    { entity: 0, component: "match", value: { phase: "running", startsIn: null, startedAt: 0 } },
    { entity: 0, component: "you", value: { player: 1 } },
    { entity: 1, component: "player", value: {} },
  );
  shots.expect(100, tick + 3);
  assert.deepEqual([shots.values, step(), step()], [[100], [100], [100]]);
  const [first, ...others] = step({ entity: 2, owner: 1, component: "shot", value: 130 });
  assert.ok(first > 100 && first < 110 && others.length === 0, `${first}`);

  shots.expect(500, tick + 3);
  assert.equal(step().length, 2);
  for (let i = 0; i < 60; i++) step();
  assert.deepEqual(step(), [130]);
});
