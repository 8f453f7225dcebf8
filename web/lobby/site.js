/** What the lobby does for a site that links to it or frames it. */
import { holderOf } from "../client/token.js";
import { session } from "../sdk/saved.js";

export const embedded = parent !== window;

/**
 * Takes a `?token=` off the route, so that it stays out of the history and of copied links. This tab then plays under it.
 * @returns {"none" | "renewed" | "somebody else's"}
 */
export function adoptToken() {
  const [route, query] = location.hash.split("?");
  const token = new URLSearchParams(query).get("token");
  if (query !== undefined) history.replaceState(null, "", route);
  if (token === null) return "none";
  const before = siteUser()?.sub;
  session.save("token", token || null);
  if (siteUser()?.sub === before) return "renewed";
  session.save("seat", null);
  return "somebody else's";
}

/** @returns {{token: string, sub?: string, name?: string} | undefined} */
export function siteUser() {
  const token = session.load("token");
  return token ? { token, ...holderOf(token) } : undefined;
}

/** The host lets only allowed sites frame the page, so whoever is the parent may hear it. @param {string} type @param {object} news */
export function tellParent(type, news) {
  if (embedded) parent.postMessage({ type, ...news }, "*");
}
