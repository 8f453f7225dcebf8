import { FEWEST_PLAYERS, PAPER, TICKS_PER_SECOND } from "./view/sheet.js";

/** @import { Player, World } from "cabinet" */

const COUNTDOWN_SECONDS = 3;

/** Gives a newcomer a colour that nobody has. @param {World} world @param {Player} p */
export function arrive(world, p) {
  const colours = Array.from({ length: PAPER }, (_, i) => (1 + i * 5) % PAPER);
  const colour = colours.find((each) => isFree(world, each)) ?? 0;
  const { score, guessed, drewIn } = p.earlier ?? { score: 0, guessed: 0, drewIn: 0 };
  p.set({ colour, ready: false, away: false, gained: 0, score, guessed, drewIn });
}

/** @param {World} world @param {Player} p @param {number} colour */
export function pickColour(world, p, colour) {
  if (world.isWaiting && isFree(world, colour)) p.colour = colour;
}

/** Counts down while there are enough players and all are ready. @param {World} world @param {number} ticks */
export function awaitEverybody(world, ticks) {
  const { players } = world;
  if (players.length < FEWEST_PLAYERS || !players.every((p) => p.ready)) {
    world.set({ allReadyAt: ticks, startsIn: null });
    return;
  }
  if (!world.has("allReadyAt")) world.allReadyAt = ticks;
  world.startsIn = Math.max(0, COUNTDOWN_SECONDS - Math.floor((ticks - world.allReadyAt) / TICKS_PER_SECOND));
  if (world.startsIn === 0) world.start();
}

/** @param {World} world @param {number} colour */
function isFree(world, colour) {
  return !world.with("colour").some((p) => p.colour === colour);
}
