import { choice, grid, HIGH, LOW, list, MEDIUM, optional, player, range, TEAM, within } from "cabinet";
import { bot } from "./bot.js";
import { Field } from "./field.js";
import { carries, dropFlag, plantFlags, runFlags } from "./flags.js";
import { MAP_FILE, START_TILES } from "./map.js";
import { fly, throwSnowballs } from "./snowballs.js";
import {
  COLUMNS,
  CRACKED,
  cellOf,
  FULL_WARMTH,
  HEADINGS,
  ROWS,
  SIGHT,
  TICKS_PER_SECOND,
  TILE,
  walk,
} from "./view/motion.js";

/** @import { Define, Player, World } from "cabinet" */

const POINT = { x: range(0, COLUMNS * TILE), y: range(0, ROWS * TILE) };
const HEADING = optional(range(0, HEADINGS - 1));
const TICK = range(0, 65_535);
const COUNT = range(0, 9999);
const SIDE = range(0, 1);
const NEARBY = within(SIGHT, "at");

/** @type {Define} */
export default function define(rules) {
  const field = new Field(rules.text(MAP_FILE));

  rules.named("snowfort", "Snowfort").players(2, 16).teams("Red", "Blue").ticksPerSecond(TICKS_PER_SECOND);
  rules
    .view("view/main.js")
    .picture("view/picture.svg")
    .howToPlay(
      "Carry the other team's flag back to yours. First to {captures} wins.",
      "Walk with WASD or the arrows, and click to throw. On a phone, use the two sticks.",
      "Three snowballs freeze a player, and two break a snow wall. Ice is fast.",
    );
  rules.life.fillsFor(5).botsFillTo(8).botsStandIn().joinsMidMatch();
  rules.roomOption("captures", "Captures to win", range(1, 9), 3).roomOption("minutes", "Minutes", range(1, 15), 4);
  rules.accepts("walk", HEADING, null).accepts("aim", HEADING, null);
  rules.components({
    land: grid(COLUMNS, ROWS, CRACKED),
    score: list(2, range(0, 9)),
    endsAt: TICK,
    at: POINT,
    warmth: range(0, FULL_WARMTH),
    blip: { column: range(0, COLUMNS), row: range(0, ROWS) },
    snowball: { dx: range(-99, 99), dy: range(-99, 99), meltsAt: TICK },
    flag: {
      side: SIDE,
      state: choice("home", "carried", "dropped"),
      ...POINT,
      carrier: optional(player()),
      since: TICK,
    },
    throwsAt: TICK,
    thawsAt: TICK,
    captures: COUNT,
    freezes: COUNT,
  });
  rules.announces("splat", POINT).to(NEARBY).andSpectators();
  rules.announces("frozen", { by: player() });
  rules.announces("flagged", { side: SIDE, was: choice("taken", "dropped", "returned", "captured") });

  rules.onStart((world) => {
    world.set({ land: field.land, score: [0, 0], endsAt: world.option.minutes * 60 * TICKS_PER_SECOND });
    plantFlags(world, field);
  });
  rules.onJoin((world, p) => {
    p.set({ captures: p.earlier?.captures ?? 0, freezes: p.earlier?.freezes ?? 0, throwsAt: 0 });
    enter(world, p, field);
  });
  rules.onLeave(dropFlag);

  rules.system("walk", walkAll).sends(HIGH, "at").to(NEARBY).andSpectators();
  rules.system("throw", throwSnowballs).sends(HIGH, "snowball").to(NEARBY).andSpectators();
  rules.system("fly", fly).sends(HIGH, "land");
  rules
    .system("thaw", (world) => thaw(world, field))
    .sends(HIGH, "warmth")
    .to(NEARBY)
    .andSpectators();
  rules.system("flags", (world) => runFlags(world, field)).sends(MEDIUM, "flag", "score", "endsAt");
  rules.system("radar", radar).sends(LOW, "blip").to(TEAM).andSpectators();

  rules.bots((random) => bot(random, field));
  rules.teamScore((world, team) => world.score[team]);
  rules.ranking((a, b) => b.captures - a.captures || b.freezes - a.freezes);
  rules.statistic("Captures", (p) => p.captures).statistic("Freezes", (p) => p.freezes);
}

/** @param {World} world @param {Player} p @param {Field} field */
function enter(world, p, field) {
  const home = field.homes[p.team];
  const reach = START_TILES * TILE;
  const behind = p.team === 0 ? -reach : reach;
  p.set({ at: { x: home.x + behind, y: home.y + world.random.nextInt(-reach, reach) }, warmth: FULL_WARMTH });
}

/** @param {World} world */
function walkAll(world) {
  const { land } = world;
  const tileAt = land.get.bind(land);
  const flags = world.with("flag").map((entity) => entity.flag);
  for (const p of world.players) {
    const heading = p.input.walk;
    if (heading !== null && p.warmth > 0) p.at = walk(p.at, heading, carries(p, flags), tileAt);
  }
}

/** @param {World} world @param {Field} field */
function thaw(world, field) {
  for (const frozen of world.with("thawsAt")) {
    if (world.tick >= frozen.thawsAt) enter(world, frozen.remove("thawsAt").owner, field);
  }
}

/** Tells a team roughly where its members are, however far apart. @param {World} world */
function radar(world) {
  if (world.tick % LOW !== 1) return;
  for (const p of world.players) p.blip = { column: cellOf(p.at.x), row: cellOf(p.at.y) };
}
