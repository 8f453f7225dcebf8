// Who somebody is, as the rules know it of a player and of a newcomer.
import * as expect from "./expect.js";

/** @import { PlayerState } from "./entities.js" */
/** @import { World } from "./world.js" */

/** @typedef {{name: string, identity: string | null, claims: object, options: object}} Person */

/** As many UTF-16 units as the host takes. */
const MAX_LINE = 400;

export const NO_CLAIMS = Object.freeze({});

/** Frozen throughout. @param {string} json @returns {object} */
export function claimsIn(json) {
  return JSON.parse(json, (_, value) => Object.freeze(value));
}

/** A reason, or a line of chat. @param {string} where @param {unknown} text */
export function lineIn(where, text) {
  return expect.text(where, text).slice(0, MAX_LINE);
}

/**
 * Asks each `refuses` until one does, and returns "" for one who is let in.
 * @param {World} world @param {Person} person @param {unknown[]} savedValues @param {PlayerState | undefined} earlier
 */
export function refusalOf(world, { name, identity, claims, options }, savedValues, earlier) {
  const fields = world.declared.saves.all.map((field) => [field.name, savedValues[field.index]]);
  const newcomer = expect.only("member of a newcomer", {
    name,
    identity,
    claims,
    option: options,
    saved: expect.only("saved field", Object.fromEntries(fields)),
    earlier: earlier?.face ?? null,
  });
  for (const refuses of world.declared.refusals) {
    const answer = world.readOnly(null, () => refuses(world.root.face, newcomer));
    if (answer) return expect.returned(refuses, () => lineIn("what refuses returns, unless it is falsy,", answer));
  }
  return "";
}
