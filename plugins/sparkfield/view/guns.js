import { SKINS } from "./skins.js";
import { play } from "./sounds.js";
import { LASER, launch, ROCKET, trace } from "./space.js";

/**
 * Shows the player's own shots in the frame that fires them, by the rules' own reckoning.
 * @param {CabinetView.Sdk} sdk @param {CabinetView.Prediction} flight @param {CabinetView.Spawns} rockets
 * @param {import("./effects.js").Effects} effects
 * @returns {CabinetView.System}
 */
export function guns(sdk, flight, rockets, effects) {
  let expected = { laser: 0, rocket: 0 };
  return (world, time) => {
    const { me } = world;
    if (time.jumped) expected = { laser: 0, rocket: 0 };
    if (sdk.role !== "player" || world.phase !== "running" || !me?.get("hull") || !me.has("reloaded") || !me.has("at"))
      return;
    const tick = Math.floor(time.present) + 1;
    const { fire, aim } = sdk.heldAt(tick);
    /** @param {"laser" | "rocket"} weapon */
    const fires = (weapon) => fire?.[weapon] && tick >= Math.max(expected[weapon], me.get("reloaded")[weapon]);

    if (fires("laser")) {
      expected.laser = tick + LASER.reloadTicks;
      const others = world
        .with("at")
        .filter((ship) => ship !== me && ship.get("hull") && ship.get("shieldedUntil") <= time.tick);
      const { to, struck } = trace(
        me.shown("at"),
        aim,
        others.map((ship) => ship.shown("at")),
      );
      effects.beam(me, to, SKINS[me.get("skin")].colour, struck !== undefined);
      play(sdk, "laser");
    }
    if (fires("rocket")) {
      expected.rocket = tick + ROCKET.reloadTicks;
      rockets.expect(launch(flight.at(me, tick), aim, tick), tick);
      play(sdk, "rocket");
    }
  };
}
