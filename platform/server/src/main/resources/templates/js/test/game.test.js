import assert from "node:assert/strict";
import { test } from "node:test";
import { TestMatch } from "cabinet/testing";
import define from "../game.js";

function started() {
  const match = TestMatch.of(define);
  const [ada, bob] = [match.join("Ada"), match.join("Bob")];
  match.start();
  ada.player.at = { x: 100, y: 100 };
  bob.player.at = { x: 200, y: 100 };
  return { match, ada, bob };
}

test("a player goes where they steer, and the other sees it", () => {
  const { match, ada, bob } = started();
  bob.hold("steer", { x: 1, y: 0 });
  match.step(3);
  assert.deepEqual(ada.sees(bob.player, "at"), { x: 218, y: 100 });
});

test("whoever is caught is it", () => {
  const { match, ada, bob } = started();
  ada.hold("steer", { x: 1, y: 0 });
  match.stepUntil(() => match.world.it !== ada.player, 30);
  assert.equal(match.world.it, bob.player);
});
