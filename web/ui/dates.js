/** An instant's day, in the reader's language and time zone. @param {string} instant */
export function day(instant) {
  return new Date(instant).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** An instant to the minute, in the reader's language and time zone. @param {string} instant */
export function dateAndTime(instant) {
  return new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
