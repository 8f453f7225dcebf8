import { tags } from "../ui/tags.js";

const { time } = tags;

/** A moment in the reader's time zone. @param {string} instant in ISO 8601 */
export function moment(instant) {
  const text = new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
  return time({ dateTime: instant, title: instant }, text);
}
