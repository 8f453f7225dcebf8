/** What a banned person is told, in their own time zone. @param {string | undefined} until */
export function banNotice(until) {
  const end = until && new Date(until).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `An admin has banned you from this host${end ? ` until ${end}` : ""}.`;
}
