// The JavaScript test kit with a waiting room, a screen, chat and a rewind. TwinTest runs it.
import assert from "node:assert/strict";
import { bool, EVERYONE, HIGH, range, SCREENS } from "cabinet";
import { TestMatch } from "cabinet/testing";

const match = TestMatch.of((rules) => {
  rules.named("party", "Party").players(2, 4).chat(EVERYONE);
  rules.components({
    ready: bool(),
    answer: range(0, 9),
    at: { x: range(0, 999), y: range(0, 9) },
    seen: range(0, 999),
  });
  rules.rewinds("at", 0.2);
  rules.onArrive((_, p) => p.set({ ready: false }));
  rules.onCommand("ready", {}, (_, p) => p.set({ ready: true }));
  rules.onScreenCommand("ask", range(0, 9), (world, answer) => world.set({ answer }));
  rules.onChat((world, _, line) => (line === `${world.answer}` ? [] : undefined));
  rules.whileWaiting((world) => world.players.every((p) => p.ready) && world.start());
  rules.onStart((world) => world.say("Go"));
  rules.system("answer").sends(HIGH, "answer").to(SCREENS);
  rules.system("run", (world) => {
    for (const p of world.players) p.at = { x: 10 * world.tick, y: 0 };
    world.seen = world.players[0].saw(world.players[1], "at").x;
  });
});
const screen = match.screen().send("ask", 7);
const ada = match.join("Ada").send("ready", {});
const bob = match.join("Bob");
match.step(2);
assert.deepEqual([screen.sees(match.world, "answer"), ada.sees(match.world, "answer")], [7, undefined]);
assert.equal(match.world.isWaiting, true);

ada.say("7").say("hello");
bob.send("ready", {});
match.step();
assert.deepEqual(
  [ada.chat, bob.chat, screen.chat],
  [
    ["Ada: 7", "Ada: hello", "Go"],
    ["Ada: hello", "Go"],
    ["Ada: hello", "Go"],
  ],
);
ada.lagBy(3);
match.step(10);
assert.equal(match.world.seen, 70);

const arena = TestMatch.of((rules) => {
  rules.named("arena", "Arena").players(1, 4).chat(EVERYONE).life.endless();
  rules.onArrive((_, p) => p.tell("Welcome")).statistic("Letters", (p) => p.name.length);
}).start();
const cy = arena.join("Cy");
assert.deepEqual(cy.chat, ["Welcome"]);
cy.leave();
assert.deepEqual(
  arena.takeStays().map(({ name, statistics }) => [name, statistics.Letters]),
  [["Cy", 2]],
);
