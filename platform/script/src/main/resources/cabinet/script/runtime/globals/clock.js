/** @import { Match } from "../match.js" */

const BuiltInDate = Date;

/** A `Date` and a `performance` that follow the game's tick. @param {Match} match */
export function clockOf(match) {
  const now = () => match.beganAt + Math.floor(match.millis());

  /** Not a class, since `Date` may be called without `new`. @param {unknown[]} time */
  function MatchDate(...time) {
    if (!new.target) return new BuiltInDate(now()).toString();
    return Reflect.construct(BuiltInDate, time.length > 0 ? time : [now()], new.target);
  }
  const { prototype, parse, UTC } = BuiltInDate;
  Object.defineProperty(Object.assign(MatchDate, { prototype, parse, UTC, now }), "name", { value: "Date" });

  return { Date: MatchDate, performance: { timeOrigin: match.beganAt, now: () => match.millis() } };
}
