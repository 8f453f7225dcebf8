import { PRICES, TICKS_PER_SECOND } from "./view/space.js";

/** @import { Player, World } from "cabinet" */

export const MOST = 999_999;
/** A tick that saves anything waits for the disk, so all save in the same one. */
const BANKED_EVERY_TICKS = 5 * TICKS_PER_SECOND;

/** @param {Player} p @param {number} points @param {number} coins */
export function earn(p, points, coins) {
  p.score = Math.min(MOST, p.score + points);
  if (p.score > p.peak) p.peak = p.score;
  if (coins > 0) p.purse = { ...p.purse, unbanked: p.purse.unbanked + coins };
}

/** @param {World} world */
export function bankAll(world) {
  if (world.tick % BANKED_EVERY_TICKS === 0) world.players.forEach(bank);
}

/** @param {Player} p */
export function bank(p) {
  const { saved } = p;
  if (p.has("purse") && p.purse.unbanked > 0) saved.coins = Math.min(MOST, saved.coins + p.purse.unbanked);
  if (p.peak > saved.best) saved.best = p.peak;
  p.purse = { coins: saved.coins, unbanked: 0, best: saved.best, skins: saved.skins };
}

/** Buys the skin first, if need be. @param {World} _ @param {Player} p @param {number} skin */
export function wear(_, p, skin) {
  const { saved } = p;
  const price = saved.skins & (1 << skin) ? 0 : PRICES[skin];
  if (skin === p.skin || saved.coins + p.purse.unbanked < price) return;
  bank(p);
  saved.coins -= price;
  saved.skins |= 1 << skin;
  saved.skin = skin;
  p.skin = skin;
  bank(p);
}
