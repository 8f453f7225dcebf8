// Each library does a little of its work, and shows it in a statistic.
import { Chess } from "chess.js";
import Matter from "matter-js";
import { Box, World } from "planck";
import * as ROT from "rot-js";

export default function define(rules) {
  rules.named("tag", "Libraries").players(1, 2).view("view/main.js");
  rules.life.botsFillTo(0).lastsAtMost(2);

  const engine = Matter.Engine.create();
  const crate = Matter.Bodies.rectangle(0, 0, 10, 10);
  Matter.Composite.add(engine.world, [crate, Matter.Bodies.rectangle(0, 100, 200, 10, { isStatic: true })]);
  const space = new World({ gravity: { x: 0, y: 10 } });
  const body = space.createDynamicBody();
  body.createFixture(new Box(1, 1), 1);
  const chess = new Chess();
  let floor = 0;
  new ROT.Map.Digger(30, 20).create((_x, _y, wall) => {
    floor += 1 - wall;
  });

  rules.system("libraries", (world) => {
    Matter.Engine.update(engine, 1000 / 60);
    space.step(1 / 30);
    if (world.tick > 3) return;
    const moves = chess.moves();
    chess.move(moves[Math.floor(Math.random() * moves.length)]);
  });
  rules.statistic("Matter", () => Math.round(crate.position.y));
  rules.statistic("Planck", () => Math.round(body.getPosition().y));
  rules.statistic("Chess", () => chess.history().length).statistic("Rot", () => floor);
}
