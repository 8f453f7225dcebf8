import { HIGH, range } from "cabinet";
import { SECONDS, SIDE, scene } from "./scene.js";

export default function define(rules) {
  const { boxes, step } = scene();
  const coordinate = range(-SIDE, 2 * SIDE);
  let entities = [];
  rules.named("physics", "Physics").players(1, 8);
  rules.components({ at: { x: coordinate, y: coordinate } });
  rules.life.lastsAtMost(SECONDS);
  rules.onStart((world) => {
    entities = boxes.map(() => world.spawn());
  });
  rules.system("physics", (world) => step(world.tick));
  function publish() {
    boxes.forEach(({ position }, i) => {
      entities[i].at = { x: Math.round(position.x), y: Math.round(position.y) };
    });
  }
  rules.system("publish", publish).sends(HIGH, "at");
}
