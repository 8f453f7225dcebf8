import { SKINS } from "./skins.js";
import { play } from "./sounds.js";
import { distance, ROCKET, SIGHT } from "./space.js";

/** Turns what the host says into light and sound. @param {CabinetView.Sdk} sdk @param {import("./effects.js").Effects} effects @returns {CabinetView.System} */
export function feedback(sdk, effects) {
  let before = { hull: 0, score: 0, coins: 0 };
  return (world, time) => {
    const { me } = world;
    const purse = me?.get("purse");
    const now = {
      hull: me?.get("hull") ?? 0,
      score: me?.get("score") ?? 0,
      coins: purse ? purse.coins + purse.unbanked : 0,
    };
    const was = before;
    before = now;
    if (time.jumped || !me?.has("at")) return;
    if (now.hull < was.hull) {
      effects.jolt();
      play(sdk, "hurt");
    }
    if (now.coins > was.coins) play(sdk, "coin");
    else if (now.score > was.score) play(sdk, "spark", 1, 2 ** ((now.score % 8) / 12));

    const loudness = (/** @type {{x: number, y: number}} */ at) =>
      Math.max(0, 1 - distance(at, me.shown("at")) / SIGHT);
    for (const { name, entity, value } of world.events) {
      const colour = SKINS[entity.get("skin") ?? 0].colour;
      if (name === "blast") {
        effects.explode(value, "#ffb347", ROCKET.blast);
        play(sdk, "blast", loudness(value));
      } else if (name === "wrecked" && entity.has("at")) {
        effects.explode(entity.shown("at"), colour, 230);
        play(sdk, value.by === me.id ? "knockout" : "blast", value.by === me.id ? 1 : loudness(entity.get("at")));
      } else if (name === "beam" && entity === me && sdk.role === "player") {
        if (value.hit) play(sdk, "hit");
      } else if (name === "beam" && entity.has("at")) {
        effects.beam(entity, value, colour, value.hit);
        play(sdk, "laser", loudness(entity.get("at")) / 2, 0.8);
      }
    }
  };
}
