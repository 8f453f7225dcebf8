/** What the lobby does for a site that links to it or frames it. */
import { session } from "../sdk/saved.js";

export const embedded = parent !== window;

/** Takes a `?token=` off the route, so that it stays out of the history and of copied links. This tab then plays under it. */
export function adoptToken() {
  const [route, query] = location.hash.split("?");
  if (query === undefined) return;
  history.replaceState(null, "", route);
  const token = new URLSearchParams(query).get("token");
  if (token === null) return;
  const before = siteUser()?.sub;
  session.save("token", token || null);
  if (siteUser()?.sub !== before) session.save("seat", null);
}

/** Whom this tab's token names. Only the host checks it. @returns {{token: string, sub?: string, name?: string} | undefined} */
export function siteUser() {
  const token = session.load("token");
  if (!token) return undefined;
  try {
    const payload = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    const { sub, name } = JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (each) => each.charCodeAt(0))));
    return { token, sub, name: typeof name === "string" && name.trim() ? name : undefined };
  } catch {
    return { token };
  }
}

/** The host lets only allowed sites frame the page, so whoever is the parent may hear it. @param {import("../client/api.js").Result} result */
export function tellParent(result) {
  if (embedded) parent.postMessage({ type: "cabinet.result", result }, "*");
}
