import assert from "node:assert/strict";
import { test } from "node:test";
import { POWERS } from "../../main/resources/view/art.js";
import { inForce } from "../../main/resources/view/labels.js";

const board = (time, rest) => ({ time, landed: [], effects: [], balls: [], ...rest });
const attack = (power, from = 7, landsAt = 100) => ({ power, from, landsAt, lasts: 300 });

test("every attack is named with its sender as it lands, and not for ever", () => {
  for (const power of Object.keys(POWERS).filter((each) => POWERS[each].attack)) {
    const landed = [attack(power)];
    assert.deepEqual(inForce(board(219, { landed })), [{ power, from: 7, seconds: undefined }]);
    assert.deepEqual(inForce(board(220, { landed })), []);
  }
});

test("an attack keeps its label while its balls or its effect last, and the newest comes first", () => {
  const landed = [attack("quad_ball", 7, 100), attack("speed_ball", 8, 220)];
  const effects = [
    { power: "extend_paddle", from: 100, until: 400 },
    { power: "speed_ball", from: 232, until: 532 },
  ];
  assert.deepEqual(inForce(board(370, { landed, effects, balls: [{}, { fadesAt: 400 }] })), [
    { power: "speed_ball", from: 8, seconds: 6 },
    { power: "quad_ball", from: 7, seconds: 1 },
    { power: "extend_paddle", from: undefined, seconds: 1 },
  ]);
});
