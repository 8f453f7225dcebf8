import Matter from "matter-js";

const { Bodies, Body, Composite, Engine } = Matter;

export const SIDE = 800;
export const SECONDS = 600;
const BOXES = 50;
const WALL = 400;

/** Boxes in a closed room. One is thrown up in each tick, so the pile never rests. */
export function scene() {
  const engine = Engine.create();
  const boxes = Array.from({ length: BOXES }, (_, i) => Bodies.rectangle(150 + 50 * (i % 10), 100 + 5 * i, 40, 40));
  const walls = [-WALL / 2, SIDE + WALL / 2].flatMap((edge) => [
    Bodies.rectangle(SIDE / 2, edge, 2 * SIDE, WALL, { isStatic: true }),
    Bodies.rectangle(edge, SIDE / 2, WALL, 2 * SIDE, { isStatic: true }),
  ]);
  Composite.add(engine.world, [...boxes, ...walls]);
  /** @param {number} tick */
  function step(tick) {
    Body.setVelocity(boxes[tick % BOXES], { x: (tick % 7) - 3, y: -6 });
    Engine.update(engine, 1000 / 60);
  }
  return { boxes, step };
}
