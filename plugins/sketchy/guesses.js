import { artistOf } from "./turns.js";
import { judge } from "./words.js";

/** @import { Player, World } from "cabinet" */

const POINTS = { least: 100, forSpeed: 200, artist: 240 };

/**
 * Takes each line of chat for a guess. One that could give the word away goes only to those who know it.
 * @param {World} world @param {Player} speaker @param {string} line
 */
export function hear(world, speaker, line) {
  if (world.isWaiting || world.turn.stage !== "drawing") return undefined;
  const inTheKnow = world.players.filter((p) => p.has("known"));
  if (speaker.has("known")) return inTheKnow;
  const verdict = judge(line, world.word);
  if (verdict === "wrong") return undefined;
  if (verdict === "close") speaker.tell("That is close!");
  else reward(world, speaker);
  return inTheKnow;
}

/** @param {World} world @param {Player} guesser */
function reward(world, guesser) {
  const { from, until } = world.turn;
  const artist = artistOf(world);
  guesser.set({ known: world.word, guessed: guesser.guessed + 1 });
  gain(guesser, POINTS.least + Math.round((POINTS.forSpeed * (until - world.tick)) / (until - from)));
  if (artist) gain(artist, Math.round(POINTS.artist / (world.players.length - 1)));
  world.say(`${guesser.name} got it!`);
}

/** @param {Player} p @param {number} points */
function gain(p, points) {
  p.set({ score: p.score + points, gained: p.gained + points });
}
