/** @import { Player, World } from "cabinet" */
/** @import { Dab } from "./view/sheet.js" */

/** More than a finger makes in the longest turn. */
export const MOST_DABS = 2000;
/** The wall of a waiting room loses its older half when it has this many. */
const DABS_ON_THE_WALL = 800;

/** @param {World} world @param {Player} p @param {Dab} dab */
export function draw(world, p, dab) {
  const picture = world.has("picture") ? world.picture : [];
  if (world.isWaiting) {
    const kept = picture.length < DABS_ON_THE_WALL ? picture : picture.slice(DABS_ON_THE_WALL / 2);
    world.picture = [...kept, dab];
  } else if (isDrawing(world, p) && picture.length < MOST_DABS) {
    world.picture = [...picture, dab];
  }
}

/** @param {World} world @param {Player} p */
export function undo(world, p) {
  if (!isDrawing(world, p)) return;
  const begun = world.picture.findLastIndex((/** @type {Dab} */ dab) => dab.first);
  world.picture = world.picture.slice(0, Math.max(0, begun));
}

/** @param {World} world @param {Player} p */
export function wipe(world, p) {
  if (isDrawing(world, p)) world.picture = [];
}

/** @param {World} world @param {Player} p */
function isDrawing(world, p) {
  return !world.isWaiting && world.turn.stage === "drawing" && world.turn.artist === p.id;
}
