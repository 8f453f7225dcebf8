import { dateAndTime } from "./dates.js";

/** What a banned person is told, in their own time zone. @param {string | undefined} until */
export function banNotice(until) {
  return `An admin has banned you from this host${until ? ` until ${dateAndTime(until)}` : ""}.`;
}
