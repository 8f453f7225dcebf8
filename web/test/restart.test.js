import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../sdk/game.js";
import { seededTest } from "./seed.js";
import { connect } from "./slider.js";

const FRAME_MS = 1000 / 60;

/** Plays for three seconds with the input held at `hand.push`. `watch` gives the frames of the next stretch of time. */
async function playing(conditions) {
  const rig = connect(conditions);
  const game = new Game(rig.connection, rig.simulation.now);
  const hand = { push: 3 };
  const prediction = game.predict("x", (x, inputs) => x + inputs.push);
  let frames = [];
  const note = (world, { tick, past, present, jumped }) => {
    const predicted = world.me && prediction.at(world.me, Math.floor(present));
    frames.push({ tick, past, present, jumped, predicted, shown: world.me?.shown("x") });
  };
  rig.simulation.every(() => game.frame([() => game.hold("push", hand.push), prediction, note]), FRAME_MS);
  async function watch(ms) {
    frames = [];
    await rig.simulation.run(ms);
    return frames;
  }
  await watch(3000);
  return { ...rig, hand, watch };
}

function assertFrozen(frames) {
  assert.ok(frames.length > 10);
  for (const frame of frames) assert.deepEqual(frame, frames[0]);
}

seededTest("the last picture stays while the host is down", async (seed) => {
  const { host, watch, hand } = await playing({ roundTripMs: 60, seed });
  const last = (await watch(100)).at(-1);
  host.kill();
  hand.push = -9;
  const frames = await watch(5000);
  assertFrozen(frames);
  assert.ok(Math.abs(frames[0].present - last.present) <= 1);
});

for (const lostTicks of [0, 7, 80]) {
  seededTest(`a match that lost ${lostTicks} ticks stands still, and then goes on evenly`, async (seed) => {
    const { host, watch, hand } = await playing({ roundTripMs: 100, jitterMs: 10, seed });
    host.kill();
    await watch(2000);
    host.resume({ lostTicks });
    assert.equal((await watch(1500)).filter(({ jumped }) => jumped).length, 1);

    const still = await watch(6000);
    for (const seconds of [3, 2, 1]) {
      host.startsIn = seconds;
      hand.push = -seconds;
      still.push(...(await watch(1000)));
    }
    assertFrozen(still);
    assert.equal(still[0].tick, host.tick - host.startedAt);

    host.startsIn = null;
    const frames = [still[0], ...(await watch(3000))];
    for (const name of ["past", "present"]) {
      const steps = frames.slice(1).map((frame, i) => frame[name] - frames[i][name]);
      assert.ok(Math.min(...steps) >= 0 && Math.max(...steps) < 0.6, name);
    }
    assert.ok(frames.at(-1).tick > still[0].tick + 85 && !frames.some(({ jumped }) => jumped));
    for (const { present, predicted } of frames.slice(30, -30))
      assert.equal(predicted, host.history[Math.floor(present)]);
  });
}

test("a view that starts while the match stands still does not run ahead either", async () => {
  const { simulation, connection, host } = await playing();
  host.kill();
  await simulation.run(1000);
  const late = new Game(connection, simulation.now);
  const times = [];
  simulation.every(() => late.frame([(_, { past, present }) => times.push({ past, present })]), FRAME_MS);
  await simulation.run(1000);
  assertFrozen(times);
});

test("commands wait until play goes on, and are numbered on from what the host remembers", async () => {
  const { simulation, connection, host } = await playing();
  for (const value of [1, 2, 3]) connection.command("say", value);
  await simulation.run(500);
  host.kill();
  connection.command("say", 4);
  host.resume({ lostCommands: 2 });
  await simulation.run(2000);
  connection.command("say", 5);
  await simulation.run(500);
  assert.deepEqual(host.said, [1]);
  host.startsIn = null;
  await simulation.run(500);
  assert.deepEqual(host.said, [1, 4, 5]);
});

seededTest("a host that is gone is asked twice a second for half a minute, then less, and unevenly", async (seed) => {
  const { simulation, host } = await playing({ seed });
  const killedAt = simulation.now();
  host.kill();
  await simulation.run(120_000);
  const gaps = host.asked.map((at, i) => ({ at: at - killedAt, ms: at - (host.asked[i - 1] ?? killedAt) }));
  const early = gaps.filter(({ at }) => at < 29_000).map(({ ms }) => ms);
  const late = gaps.filter(({ at }) => at > 35_000).map(({ ms }) => ms);
  assert.ok(Math.max(...early) <= 500 && new Set(early.slice(1)).size > 1);
  assert.ok(Math.min(...late) >= 2000 && Math.max(...late) <= 4000 && new Set(late).size > 1);
});

test("a connection that rests says no goodbye, asks for nothing, and comes back after any time", async () => {
  const { simulation, connection, host } = connect();
  await simulation.run(1000);
  connection.rest();
  host.down = true;
  await simulation.run(20 * 60_000);
  assert.deepEqual([connection.state, host.connected, host.left, host.asked], ["resting", false, false, []]);
  connection.comeBack();
  connection.comeBack();
  await simulation.run(100);
  assert.equal(host.asked.length, 1);
  host.down = false;
  await simulation.run(1000);
  assert.deepEqual([connection.state, host.connected], ["connected", true]);
});

test("a rejoin that is answered during a rest opens no socket", async () => {
  const { simulation, connection, host } = connect();
  await simulation.run(1000);
  connection.rest();
  connection.comeBack();
  connection.rest();
  await simulation.run(1000);
  assert.deepEqual([connection.state, host.asked.length, host.connected], ["resting", 1, false]);
});

test("a seat can be given up during a rest", async () => {
  const { simulation, connection, host } = connect();
  await simulation.run(1000);
  connection.rest();
  connection.leave();
  await simulation.run(1000);
  assert.deepEqual([host.left, connection.reason], [true, "left"]);
});
