import type { Match } from "cabinet-client";
import type Phaser from "phaser";
import { headingOf, walk } from "../../../plugins/snowfort/view/motion.js";

/** Holds what the keys or a finger say. Snowballs go the way that the player last walked. */
export function steering(match: Match, { input, scale }: Phaser.Scene): CabinetView.System {
  const keys = input.keyboard?.createCursorKeys();
  let facing = 0;
  return () => {
    const pointer = input.activePointer;
    const x = pointer.isDown ? pointer.x - scale.width / 2 : Number(keys?.right.isDown) - Number(keys?.left.isDown);
    const y = pointer.isDown ? pointer.y - scale.height / 2 : Number(keys?.down.isDown) - Number(keys?.up.isDown);
    const heading = x || y ? headingOf(x, y) : null;
    facing = heading ?? facing;
    match.hold("walk", heading);
    match.hold("aim", keys?.space.isDown || pointer.isDown ? facing : null);
  };
}

/** Shows the player's own steps at once, a round trip before the host confirms them. */
export function prediction(match: Match): CabinetView.System {
  const { world } = match;
  return match.predict("at", (at, inputs, _tick, entity) => {
    const land = world.get("land");
    if (!land || typeof inputs.walk !== "number" || !entity.get("warmth")) return at;
    const carrying = world.with("flag").some((flag) => flag.get("flag").carrier === entity.id);
    return walk(at, inputs.walk, carrying, (column, row) => land.cells[row * land.width + column]);
  });
}
