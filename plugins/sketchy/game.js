import { bool, choice, EVERYONE, HIGH, list, OWNER, optional, range, text } from "cabinet";
import { draw, MOST_DABS, undo, wipe } from "./drawing.js";
import { hear } from "./guesses.js";
import { choose, nextTurn, reveal, runClock } from "./turns.js";
import { FEWEST_PLAYERS, HEIGHT, KEYS, PAPER, POINTS_IN_A_DAB, SIZES, TICKS_PER_SECOND, WIDTH } from "./view/sheet.js";
import { arrive, awaitEverybody, pickColour } from "./waiting.js";
import { wordsIn } from "./words.js";

/** @import { Define } from "cabinet" */

const WORD = text(128);
const TICK = range(0, 2 ** 31 - 1);
const COUNT = range(0, 999_999);
const COLOUR = range(0, PAPER - 1);
const DAB = {
  key: range(0, KEYS - 1),
  first: bool(),
  colour: range(0, PAPER),
  size: range(0, SIZES.length - 1),
  points: list(POINTS_IN_A_DAB, { x: range(0, WIDTH), y: range(0, HEIGHT) }),
};

/** @type {Define} */
export default function define(rules) {
  const stock = wordsIn(rules.text("words.txt"));
  /** Words yet to be offered, the next one last. @type {string[]} */
  const pile = [];

  rules.named("sketchy", "Sketchy").players(FEWEST_PLAYERS, 12).ticksPerSecond(TICKS_PER_SECOND);
  rules
    .view("view/main.js")
    .picture("view/picture.svg")
    .howToPlay(
      "Take turns to draw a secret word in {seconds} seconds. No letters, please!",
      "The others type their guesses in the chat. The sooner you get it, the more you score.",
      "The artist scores for everyone who gets it.",
    );
  rules.life
    .fillsFor(20)
    .joinsMidMatch()
    .endsWhenAllAway()
    .rejoinsWithin(120)
    .lastsAtMost(3 * 3600);
  rules.roomOption("rounds", "Rounds", range(1, 5), 2).roomOption("seconds", "Seconds to draw", range(20, 120), 70);
  rules.secretRoomOption("words", "Your own words, with commas between", text(4000), "");
  rules.components({
    picture: list(MOST_DABS, DAB),
    startsIn: optional(range(0, 9)),
    turn: {
      stage: choice("choosing", "drawing", "reveal"),
      round: range(1, 5),
      rounds: range(1, 5),
      artist: range(0, 2 ** 31 - 1),
      from: TICK,
      until: TICK,
      hint: WORD,
    },
    colour: COLOUR,
    ready: bool(),
    score: COUNT,
    gained: COUNT,
    choices: list(3, WORD),
    known: WORD,
    word: WORD,
    drewIn: range(0, 5),
    away: bool(),
    guessed: COUNT,
    allReadyAt: TICK,
  });
  rules.system("picture").sends(HIGH, "picture");
  rules
    .system("clock", (world) => runClock(world, deal))
    .sends(HIGH, "turn", "startsIn", "colour", "ready", "score", "gained");
  rules.system("secrets").sends(HIGH, "choices", "known").to(OWNER);

  rules.chat(EVERYONE).onChat(hear);
  rules.onCommand("draw", DAB, draw).onCommand("undo", {}, undo).onCommand("wipe", {}, wipe);
  rules.onCommand("choose", range(0, 2), choose).onCommand("colour", COLOUR, pickColour);
  rules.onCommand("ready", bool(), (world, p, ready) => world.isWaiting && p.set({ ready }));
  rules.onScreenCommand("wipe", {}, (world) => world.isWaiting && world.set({ picture: [] }));
  rules.onScreenCommand("skip", {}, (world) => !world.isWaiting && world.turn.stage === "drawing" && reveal(world));

  rules.onArrive(arrive).whileWaiting(awaitEverybody);
  rules.onStart((world) => {
    pile.push(...shuffled(stock, world), ...shuffled(wordsIn(world.option.words), world));
    nextTurn(world, deal);
  });
  rules.onDrop((_, p) => p.set({ away: true })).onRejoin((_, p) => p.set({ away: false }));

  rules.ranking((a, b) => b.score - a.score);
  rules.statistic("Points", (p) => p.score).statistic("Guessed", (p) => p.guessed);

  /** The room's own words come first. */
  function deal() {
    const dealt = pile.splice(-3);
    pile.unshift(...dealt);
    return dealt.reverse();
  }
}

/** @param {string[]} words @param {import("cabinet").World} world */
function shuffled(words, { random }) {
  const keyed = words.map((word) => ({ word, key: random.nextDouble() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ word }) => word);
}
