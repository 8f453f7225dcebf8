/** The words for a live match's figures. */
import { tag } from "../ui/parts.js";
import { size } from "./forms.js";

/**
 * @typedef {object} MatchLine
 * @property {string} matchId
 * @property {string} gameType
 * @property {string} version
 * @property {string | null} room
 * @property {string} state
 * @property {string | null} startedAt
 * @property {number} players
 * @property {number} bots
 * @property {number} tickMillis
 * @property {number} slowestTickMillis
 * @property {number} bytesOutPerSecond
 * @property {number} lossPercent
 * @property {{system: string, microsPerTick: number, bytesPerSecond: number}[]} systems
 */

/** @param {number} value */
export function millis(value) {
  return `${Number(value.toFixed(value < 10 ? 2 : 0))} ms`;
}

/** @param {number} value */
export function percent(value) {
  return `${Number(value.toFixed(1))}%`;
}

/** @param {number} bytesPerSecond */
export function rate(bytesPerSecond) {
  return `${size(bytesPerSecond)}/s`;
}

/** @param {MatchLine} match */
export function stateOf({ state }) {
  return tag(state, state === "running" ? "good" : "warm");
}
