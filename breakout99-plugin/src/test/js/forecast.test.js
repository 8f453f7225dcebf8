import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { forecast } from "../../main/resources/view/forecast.js";
import { stepPaddle } from "../../main/resources/view/physics.js";

const rallies = readFileSync(new URL("../resources/flights.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** Forecasts a rally that the rules played, a tick at a time, each from the last. */
function replay(rally) {
  let paddle = 640;
  let known = { ...rally, wall: [...rally.wall].map(Number), balls: [{ id: 1, path: rally.path }] };
  const kinds = [];
  for (let tick = 1; tick <= rally.ticks; tick++) {
    paddle = stepPaddle(paddle, rally.steers[Math.floor((tick - 1) / 10)]);
    const { balls, wall, contacts } = forecast(known, () => paddle, tick);
    kinds.push(...contacts.map((contact) => contact.kind));
    const paths = balls.map(({ x, y, dx, dy }) => ({ x: x * 32, y: y * 32, dx: dx * 4, dy: dy * 4, tick }));
    known = { ...known, wall, balls: paths.map((path) => ({ id: 1, path })) };
  }
  return { known, kinds };
}

test("the view's physics are the rules' physics, to the unit", () => {
  const seen = new Set();
  for (const rally of rallies) {
    const { known, kinds } = replay(rally);
    const { x, y, dx, dy, tick } = rally.endPath;
    const steps = 8 * (rally.ticks - tick);
    const end = { x: x + dx * steps, y: y + dy * steps, dx, dy, tick: rally.ticks };
    assert.deepEqual(known.balls[0]?.path, rally.dropped ? undefined : end);
    assert.equal(known.wall.join(""), rally.endWall);
    assert.equal(kinds.filter((kind) => kind === "paddle").length, rally.returns);
    for (const kind of kinds) seen.add(kind);
  }
  assert.deepEqual([...seen].sort(), ["brick", "drop", "paddle", "shield", "side"]);
});

const open = { wall: new Uint8Array(108), effects: [], pace: "opening" };
const rising = { x: 640 * 32, y: 800 * 32, dx: 40, dy: -60, tick: 10 };
const at = (time, ball = {}) => forecast({ ...open, balls: [{ id: 1, path: rising, ...ball }] }, () => 640, time).balls;

test("a served ball waits, then moves evenly between ticks", () => {
  assert.deepEqual([at(4.5)[0].x, at(4.5)[0].waits], [640, 5.5]);
  for (let time = 10; time < 14; time += 0.07) assert.ok(Math.abs(at(time)[0].x - (640 + 10 * (time - 10))) < 1e-6);
});

test("an extra ball vanishes at its tick", () => {
  assert.equal(at(19, { fadesAt: 20 }).length, 1);
  assert.equal(at(20, { fadesAt: 20 }).length, 0);
});

test("a board without balls has nothing to forecast", () => {
  assert.deepEqual(forecast({ ...open, balls: [] }, () => 640, 50).balls, []);
});
