import { HIGH, LOW } from "cabinet";
import { components, inputs, SIZE } from "./codecs.js";

/** @import { Bot, Define, Random, World } from "cabinet" */

const REACH = 30;
const SECOND = 30;

/** @type {Define} */
export default function define(rules) {
  rules.named("my-game", "My Game").players(2, 8).ticksPerSecond(SECOND).view("view/main.js");
  rules.howToPlay("Move with the arrow keys, or hold a finger down.", "You score while you are not it.");
  rules.life.fillsFor(3).botsFillTo(4).botsStandIn().lastsAtMost(60);
  rules.components(components);
  rules.accepts("steer", inputs.steer, { x: 0, y: 0 });

  rules.onStart((world) => world.set({ it: world.players[0] }));
  rules.onJoin((world, p) => p.set({ at: anywhere(world.random), score: 0 }));
  rules.system("move", move).sends(HIGH, "at");
  rules.system("tag", tag).sends(HIGH, "it");
  rules.system("score", score).sends(LOW, "score");
  rules.bots(bot);
  rules.ranking((a, b) => b.score - a.score).statistic("Score", (p) => p.score);
}

/** @param {World} world */
function move(world) {
  for (const p of world.players) {
    const speed = p === world.it ? 7 : 6;
    const { x, y } = p.input.steer;
    p.at = { x: onField(p.at.x + x * speed), y: onField(p.at.y + y * speed) };
  }
}

/** Whoever is caught starts again somewhere else, so that they cannot tag straight back. @param {World} world */
function tag(world) {
  const { it } = world;
  const caught = world.players.find((p) => p !== it && (!it.exists || distance(p.at, it.at) < REACH));
  if (caught) world.it = caught.set({ at: anywhere(world.random) });
}

/** @param {World} world */
function score(world) {
  for (const p of world.players) if (world.tick % SECOND === 0 && p !== world.it) p.score += 1;
}

/** Chases the nearest player when it is it, and otherwise wanders. @param {Random} random @returns {Bot} */
function bot(random) {
  let goal = anywhere(random);
  return (world, me, controls) => {
    const others = world.players.filter((p) => p !== me).map((p) => p.at);
    if (world.it === me) goal = others.sort((a, b) => distance(a, me.at) - distance(b, me.at))[0] ?? goal;
    else if (distance(goal, me.at) < REACH) goal = anywhere(random);
    controls.hold("steer", { x: Math.sign(goal.x - me.at.x), y: Math.sign(goal.y - me.at.y) });
  };
}

/** @param {number} coordinate */
function onField(coordinate) {
  return Math.max(0, Math.min(SIZE, coordinate));
}

/** @param {Random} random */
function anywhere(random) {
  return { x: random.nextInt(SIZE), y: random.nextInt(SIZE) };
}

/** @param {{x: number, y: number}} a @param {{x: number, y: number}} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
