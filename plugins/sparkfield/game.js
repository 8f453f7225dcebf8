import { bool, choice, HIGH, LOW, list, MEDIUM, OWNER, optional, range, within } from "cabinet";
import { bot } from "./bot.js";
import { bank, bankAll, MOST, wear } from "./purse.js";
import { flyShips, respawn } from "./ships.js";
import { collect, scatterSparks } from "./sparks.js";
import { FULL_HULL, HEADINGS, PRICES, ROCKET, SIGHT, SIZE, TICKS_PER_SECOND } from "./view/space.js";
import { fire, flyRockets } from "./weapons.js";

/** @import { Define, World } from "cabinet" */

const POINT = { x: range(0, SIZE), y: range(0, SIZE) };
const HEADING = range(0, HEADINGS - 1);
const TICK = range(0, 2 ** 31 - 1);
const ID = TICK;
const COUNT = range(0, MOST);
const STEP = range(-ROCKET.speed, ROCKET.speed);
const SKIN = range(0, PRICES.length - 1);
/** A bit for each skin. */
const SKINS = range(0, 2 ** PRICES.length - 1);
const NEARBY = within(SIGHT, "at");
const ROCKET_NEARBY = within(SIGHT + ROCKET.speed * ROCKET.flightTicks, "rocket").from("lookout");
const RADAR_SQUARES = 100;

/** @type {Define} */
export default function define(rules) {
  rules.named("sparkfield", "Sparkfield").players(1, 100).ticksPerSecond(TICKS_PER_SECOND);
  rules
    .view("view/main.js")
    .picture("view/picture.svg")
    .howToPlay(
      "Collect sparks and shoot other ships to climb the top ten. Coins are yours to keep, and buy new ships.",
      "Fly with WASD or the arrows. Click for the laser; right-click or Space for a rocket.",
      "On a phone, the left thumb flies and the right fires. Push it past its ring for a rocket.",
    );
  rules.life.endless().fillsFor(3).botsFillTo(60).rejoinsWithin(20);
  rules.accepts("move", optional(HEADING), null).accepts("aim", HEADING, 0);
  rules.accepts("fire", { laser: bool(), rocket: bool() }, { laser: false, rocket: false });
  rules.saves("coins", COUNT, 0).saves("best", COUNT, 0).saves("skins", SKINS, 1).saves("skin", SKIN, 0);
  rules.components({
    at: POINT,
    lookout: POINT,
    facing: range(0, 255),
    hull: range(0, FULL_HULL),
    skin: SKIN,
    shieldedUntil: TICK,
    score: COUNT,
    reloaded: { laser: TICK, rocket: TICK },
    purse: { coins: COUNT, unbanked: COUNT, best: COUNT, skins: SKINS },
    spark: { ...POINT, kind: choice("spark", "coin") },
    rocket: { ...POINT, dx: STEP, dy: STEP, firedAt: TICK },
    top: list(10, { id: ID, score: COUNT, x: range(0, RADAR_SQUARES), y: range(0, RADAR_SQUARES) }),
    peak: COUNT,
    knockouts: COUNT,
  });
  rules.rewinds("at", 0.4);
  rules
    .announces("beam", { ...POINT, hit: bool() })
    .to(NEARBY)
    .andSpectators();
  rules.announces("blast", POINT).to(ROCKET_NEARBY).andSpectators();
  rules.announces("wrecked", { by: ID });
  rules.onCommand("wear", SKIN, wear);

  rules.onStart(scatterSparks);
  rules.onJoin((world, p) => {
    const skin = p.isBot ? world.random.nextInt(PRICES.length) : p.saved.skin;
    p.set({ skin, facing: 0, peak: 0, knockouts: 0, reloaded: { laser: 0, rocket: 0 } });
    bank(p);
    respawn(world, p);
  });
  rules.onLeave((_, p) => bank(p)).onEnd((world) => world.players.forEach(bank));

  rules.system("fly", flyShips).sends(HIGH, "at", "facing").to(NEARBY).andSpectators();
  rules.system("fire", fire).sends(HIGH, "hull", "skin", "shieldedUntil").to(NEARBY).andSpectators();
  rules.system("rockets", flyRockets).sends(HIGH, "rocket").to(ROCKET_NEARBY).andSpectators();
  rules.system("collect", collect).sends(MEDIUM, "spark").to(within(SIGHT, "spark").from("lookout")).andSpectators();
  rules.system("bank", bankAll).sends(HIGH, "score", "reloaded", "purse").to(OWNER).andSpectators();
  rules.system("top", rankTopTen).sends(LOW, "top");

  rules.bots(bot);
  rules.ranking((a, b) => b.peak - a.peak);
  rules.statistic("Score", (p) => p.peak).statistic("Knockouts", (p) => p.knockouts);
  rules.leaderboard("Score", "highest").leaderboard("Knockouts", "highestTotal");
}

/** The leaders show on everybody's radar, which is the price of leading. @param {World} world */
function rankTopTen(world) {
  if (world.tick % LOW !== 1) return;
  const square = (/** @type {number} */ position) => Math.round((position / SIZE) * RADAR_SQUARES);
  const best = [...world.players].sort((a, b) => b.score - a.score).slice(0, 10);
  world.top = best.map(({ id, score, at }) => ({ id, score, x: square(at.x), y: square(at.y) }));
}
