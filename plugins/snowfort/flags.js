import { distance, TICKS_PER_SECOND } from "./view/motion.js";

/** @import { Entity, Player, World } from "cabinet" */
/** @import { Field } from "./field.js" */

const REACH = 65;
const RETURN_TICKS = 12 * TICKS_PER_SECOND;

/** @param {World} world @param {Field} field */
export function plantFlags(world, field) {
  for (const side of [0, 1]) world.spawn({ flag: atHome(side, field) });
}

/** @param {Player} p @param {{carrier: Player | null}[]} flags */
export function carries(p, flags) {
  return flags[0].carrier === p || flags[1].carrier === p;
}

/** @param {World} world @param {Player} p */
export function dropFlag(world, p) {
  for (const entity of world.with("flag")) {
    if (entity.flag.carrier !== p) continue;
    entity.flag = { ...entity.flag, ...p.at, state: "dropped", carrier: null, since: world.tick };
    p.emit("flagged", { side: entity.flag.side, was: "dropped" });
  }
}

/** @param {World} world @param {Field} field */
export function runFlags(world, field) {
  for (const entity of world.with("flag")) {
    if (entity.flag.carrier) carry(world, entity, field);
    else lie(world, entity, field);
  }
  if (world.tick >= world.endsAt || Math.max(...world.score) >= world.option.captures) world.end();
}

/** @param {World} world @param {Entity} entity @param {Field} field */
function carry(world, entity, field) {
  const { side, carrier } = entity.flag;
  if (distance(carrier.at, field.homes[carrier.team]) > REACH) {
    entity.flag = { ...entity.flag, ...carrier.at };
    return;
  }
  world.score = world.score.with(carrier.team, world.score[carrier.team] + 1);
  carrier.captures += 1;
  entity.flag = atHome(side, field);
  carrier.emit("flagged", { side, was: "captured" });
}

/** @param {World} world @param {Entity} entity @param {Field} field */
function lie(world, entity, field) {
  const { flag } = entity;
  const { side } = flag;
  const dropped = flag.state === "dropped";
  const finder = world.players.find(
    (p) => (dropped || p.team !== side) && distance(p.at, flag) < REACH && p.warmth > 0,
  );
  if (finder && finder.team !== side) {
    entity.flag = { ...flag, state: "carried", carrier: finder };
    finder.emit("flagged", { side, was: "taken" });
  } else if (finder || (dropped && world.tick >= flag.since + RETURN_TICKS)) {
    entity.flag = atHome(side, field);
    (finder ?? world).emit("flagged", { side, was: "returned" });
  }
}

/** @param {number} side @param {Field} field */
function atHome(side, field) {
  return { side, state: "home", ...field.homes[side], carrier: null, since: 0 };
}
