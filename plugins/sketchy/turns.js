import { TICKS_PER_SECOND } from "./view/sheet.js";
import { hintOf } from "./words.js";

/** @import { Player, World } from "cabinet" */
/** @typedef {() => string[]} Deal gives the words to choose from */

const CHOOSING_SECONDS = 15;
const REVEAL_SECONDS = 5;
/** A letter is given away as each of these parts of the time has gone. */
const HINTS_AT = [0.5, 0.75];
const LETTERS_KEPT_BACK = 3;

/** @param {World} world */
export function artistOf(world) {
  return world.players.find((p) => p.id === world.turn.artist);
}

/** @param {World} world @param {Deal} deal */
export function runClock(world, deal) {
  const { stage, from, until } = world.turn;
  const artist = artistOf(world);
  const isOver = world.tick >= until;
  if (stage === "reveal") {
    if (isOver) nextTurn(world, deal);
  } else if (stage === "choosing") {
    if (!artist || (isOver && artist.away)) nextTurn(world, deal);
    else if (isOver) choose(world, artist, 0);
  } else if (isOver || !artist || world.players.length < 2 || haveAllGuessed(world)) {
    reveal(world);
  } else if (HINTS_AT.some((part) => world.tick === from + Math.round(part * (until - from)))) {
    giveAwayALetter(world);
  }
}

/** To whoever has not drawn in this round. @param {World} world @param {Deal} deal */
export function nextTurn(world, deal) {
  const { rounds } = world.option;
  const dueIn = (/** @type {number} */ round) => world.players.find((p) => p.drewIn < round);
  let round = world.has("turn") ? world.turn.round : 1;
  if (!dueIn(round)) round++;
  const artist = dueIn(round);
  if (!artist || round > rounds || world.players.length < 2) {
    world.end();
    return;
  }
  for (const p of world.players) p.set({ gained: 0 }).remove("known").remove("choices");
  artist.set({ drewIn: round, choices: deal() });
  world.set({
    picture: [],
    turn: { stage: "choosing", round, rounds, artist: artist.id, hint: "", ...lasting(world, CHOOSING_SECONDS) },
  });
}

/** @param {World} world @param {Player} p @param {number} index */
export function choose(world, p, index) {
  if (!p.has("choices")) return;
  const word = p.choices[index];
  p.set({ known: word }).remove("choices");
  world.set({
    word,
    turn: { ...world.turn, stage: "drawing", hint: hintOf(word), ...lasting(world, world.option.seconds) },
  });
  world.say(`${p.name} is drawing.`);
}

/** @param {World} world */
export function reveal(world) {
  world.turn = { ...world.turn, stage: "reveal", hint: world.word, ...lasting(world, REVEAL_SECONDS) };
  world.say(`It was “${world.word}”.`);
}

/** Those who are away are not waited for, once somebody has got it. @param {World} world */
function haveAllGuessed(world) {
  return world.with("known").length > 1 && world.players.every((p) => p.has("known") || p.away);
}

/** @param {World} world */
function giveAwayALetter(world) {
  const shown = [...world.turn.hint];
  const hidden = [...shown.keys()].filter((index) => shown[index] === "_");
  if (hidden.length <= LETTERS_KEPT_BACK) return;
  const given = [...shown.keys()].filter((index) => !hidden.includes(index));
  world.turn = { ...world.turn, hint: hintOf(world.word, [...given, hidden[world.random.nextInt(hidden.length)]]) };
}

/** @param {World} world @param {number} seconds */
function lasting({ tick }, seconds) {
  return { from: tick, until: tick + seconds * TICKS_PER_SECOND };
}
