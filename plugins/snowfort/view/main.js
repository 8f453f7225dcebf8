import { controls } from "./controls.js";
import { hud } from "./hud.js";
import { distance, TILE, walk } from "./motion.js";
import { scene } from "./scene.js";

/** @import { Point } from "./motion.js" */

/** @param {CabinetView.Sdk} sdk @returns {Promise<CabinetView.System[]>} */
export default async function view(sdk) {
  const [sprites, splat] = await Promise.all([sdk.image("sprites.png"), sdk.audio.load("splat.wav")]);

  /** @type {CabinetView.Step} */
  function step(at, inputs, _tick, entity) {
    const land = sdk.world.get("land");
    if (!land || inputs.walk === null || !entity.get("warmth")) return at;
    const carrying = sdk.world.with("flag").some((flag) => flag.get("flag").carrier === entity.id);
    return walk(at, inputs.walk, carrying, (column, row) => land.cells[row * land.width + column]);
  }

  /** Shows the player's own snowballs as the host flew them: only the player is predicted. @type {CabinetView.System} */
  function predictMe(world, time) {
    const balls = world.me?.owned("snowball").map((ball) => ({ ball, at: ball.shown("at") })) ?? [];
    prediction(world, time);
    for (const { ball, at } of balls) ball.show("at", at);
  }

  /** @type {CabinetView.System} */
  function sounds(world) {
    if (world.events.some((event) => event.name === "splat")) sdk.audio.play(splat);
    for (const { name, value } of world.events) {
      if (name !== "flagged" || value.was === "dropped") continue;
      const good = (value.side === world.me?.get("player")?.team) === (value.was === "returned");
      const notes = value.was === "captured" ? [392, 523, 659, 784] : [440, 587];
      sdk.audio.play(chime(good ? notes : notes.toReversed()));
    }
  }

  const prediction = sdk.predict("at", step, glide);
  return [controls(sdk), sdk.interpolate("at", glide), predictMe, scene(sdk, sprites), hud(sdk, sprites), sounds];
}

/** A straight line, except for the jump home after a thaw. @param {Point} from @param {Point} to @param {number} part */
function glide(from, to, part) {
  if (distance(from, to) > 2 * TILE) return to;
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

/** @param {number[]} notes in hertz @returns {(context: AudioContext, output: AudioNode) => void} */
function chime(notes) {
  return (context, output) => {
    notes.forEach((frequency, i) => {
      const start = context.currentTime + i * 0.11;
      const tone = new OscillatorNode(context, { type: "triangle", frequency });
      const volume = new GainNode(context);
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.3);
      tone.connect(volume).connect(output);
      tone.start(start);
      tone.stop(start + 0.3);
    });
  };
}
