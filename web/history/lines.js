/** How a match is put in words, for players and admins alike. */
import { dateAndTime } from "../ui/dates.js";
import { counted, tag } from "../ui/parts.js";
import { ordinal } from "../ui/standings.js";
import { tags } from "../ui/tags.js";
import { verdictOf } from "../ui/verdict.js";

/**
 * @typedef {object} Summary
 * @property {string} matchId
 * @property {string} gameName
 * @property {string} version
 * @property {string | null} outcome
 * @property {boolean} presumed
 * @property {boolean} inPrivateRoom
 * @property {string} startedAt
 * @property {string | null} endedAt
 * @property {number} people
 * @property {number} bots
 * @property {string[]} winners
 * @property {boolean} draw
 * @property {import("../client/api.js").Verdict["teams"]} teams
 * @property {number | null} place
 * @property {string | null} team
 * @property {import("../client/api.js").Stay} [stay]
 * @property {string} [stayOf]
 * @property {true} [endless]
 */

const { a, bdi, li, ol, span, strong, time } = tags;
export const NO_REPLAY = "An endless match has no result or replay of its own. Each stay in it has.";
const MOST_NAMED = 3;
const HOUR_SECONDS = 3600;

/** As in 4:07. @param {number} seconds */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** Empty if the end is not known. @param {{startedAt: string, endedAt: string | null}} match */
export function lengthOf({ startedAt, endedAt }) {
  if (!endedAt) return "";
  const seconds = (Date.parse(endedAt) - Date.parse(startedAt)) / 1000;
  const hours = Math.round(seconds / HOUR_SECONDS);
  if (hours < 2) return clock(seconds);
  return hours < 48 ? counted(hours, "hour") : counted(Math.round(hours / 24), "day");
}

/** As in "3rd of 20". @param {number} place @param {import("../client/api.js").Stay} stay */
export function placeAmong(place, { among }) {
  return `${ordinal(place)} of ${among}`;
}

/** @param {string} instant */
export function started(instant) {
  return time({ dateTime: instant }, dateAndTime(instant));
}

/**
 * What sets a match apart from a public one that finished.
 * @param {string | null} outcome @param {boolean} inRoom
 */
export function marks(outcome, inRoom, presumed = false) {
  const state = presumed ? `presumed ${outcome}` : (outcome ?? "running");
  return [outcome !== "finished" && tag(state, outcome ? "warm" : "good"), inRoom && tag("private")];
}

/** @param {Summary[]} matches @param {string} route where a match's ID leads @param {boolean} withVersions */
export function matchList(matches, route, withVersions) {
  const lines = matches.map((match) => {
    const { matchId, gameName, version, people, bots } = match;
    const crowd = [
      !match.stay && (match.endless ? "Endless match" : counted(people, "person", "people")),
      bots > 0 && counted(bots, "bot"),
      lengthOf(match),
    ];
    return li(
      { key: matchId },
      a(
        { href: route + matchId },
        span(
          { class: "game" },
          strong({}, gameName),
          withVersions && span({ class: "dim" }, version),
          marks(match.outcome, match.inPrivateRoom, match.presumed),
        ),
        span({ class: "winners" }, ownPlace(match), wonBy(match)),
        span({ class: "dim" }, started(match.startedAt)),
        span({ class: "dim" }, crowd.filter(Boolean).join(" · ")),
      ),
    );
  });
  return ol({ class: "match-list" }, lines);
}

/** @param {Summary} match */
function ownPlace({ place, team, teams, draw, stay }) {
  if (stay) return place !== null && tag(placeAmong(place, stay), place === 1 ? "warm" : "");
  if (team !== null && teams.length > 0) return tag(`for ${team}`, !draw && teams[0].name === team ? "warm" : "");
  return place !== null && !draw && tag(ordinal(place), place === 1 ? "warm" : "");
}

/** @param {Summary} match */
function wonBy(match) {
  const { winners, outcome } = match;
  if (match.stayOf) return span({}, span({ class: "dim" }, "A stay by "), bdi({}, match.stayOf));
  const verdict = verdictOf(match);
  if (verdict) return span({}, verdict);
  if (winners.length === 0) return null;
  return span({}, span({ class: "dim" }, outcome === "finished" ? "Won by " : "Led by "), named(winners));
}

/** The first few of some people. @param {string[]} names */
export function named(names) {
  const first = names.slice(0, MOST_NAMED).map((name, i) => [i > 0 && ", ", bdi({}, name)]);
  return [first, names.length > MOST_NAMED && " and more"];
}
