import { controls } from "./controls.js";
import { Effects } from "./effects.js";
import { feedback } from "./feedback.js";
import { guns } from "./guns.js";
import { hud } from "./hud.js";
import { scene } from "./scene.js";
import { shop } from "./shop.js";
import { distance, fly } from "./space.js";

/** @import { Point } from "./space.js" */

const TELEPORT = 300;

/** @type {CabinetView.View} */
export default function view(sdk) {
  const effects = new Effects(sdk.reducedMotion);
  const flight = sdk.predict(
    "at",
    (at, { move }, _, ship) => (move === null || !ship.get("hull") ? at : fly(at, move)),
    glide,
  );
  const rockets = sdk.predictSpawns("rocket");
  return [
    controls(sdk),
    sdk.interpolate("at", glide),
    sdk.interpolate("facing", turn),
    flight,
    rockets,
    guns(sdk, flight, rockets, effects),
    feedback(sdk, effects),
    scene(sdk, rockets, effects),
    hud(sdk),
    shop(sdk),
  ];
}

/** A straight line, except to where a ship respawns. @param {Point} from @param {Point} to @param {number} part */
function glide(from, to, part) {
  if (distance(from, to) > TELEPORT) return to;
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

/** The short way round. @param {number} from @param {number} to @param {number} part */
function turn(from, to, part) {
  return from + (((to - from + 384) % 256) - 128) * part;
}
