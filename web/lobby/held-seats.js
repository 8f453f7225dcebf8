/** The seats that this browser holds, in any tab or in one that was closed, so that a new tab can take one back. */

import { local } from "../sdk/saved.js";
import { useLoaded } from "../ui/hooks.js";
import { host } from "./host.js";
import { siteUser } from "./site.js";

/** @import { Visit } from "./seat.js" */

const KEPT_SEATS = 8;

/** @param {string} route @returns {Visit | undefined} */
export function heldSeat(route) {
  return all().find((held) => held.route === route);
}

/** @param {string} matchId @returns {Visit | undefined} */
export function heldSeatIn(matchId) {
  return all().find((held) => held.admission.matchId === matchId);
}

/** @param {Visit} visit */
export function noteHeld(visit) {
  local.save(storedAs(), [visit, ...all().filter(({ route }) => route !== visit.route)].slice(0, KEPT_SEATS));
}

/** By its ticket, so that a tab which lost the seat to another leaves that one's note alone. @param {string} ticket */
export function noteGone(ticket) {
  local.save(
    storedAs(),
    all().filter(({ admission }) => admission.ticket !== ticket),
  );
}

/** The page of a match that its players come back to. @param {import("../client/api.js").OpenMatch} match */
export function routeOf({ room, matchId }) {
  return room ? `#/room/${room}` : `#/match/${matchId}`;
}

/**
 * Moves the seat of this page into this tab. Undefined if there is none, or it is gone.
 * @param {string} route @returns {Promise<Visit | undefined>}
 */
export async function reclaim(route) {
  return (await byTicket(route)) ?? (route.startsWith("#/play/") && !siteUser() ? undefined : byIdentity(route));
}

/** A site's user gets a seat of quick play back too, since a frame may have no storage for its ticket. @param {string} route @returns {Promise<Visit | undefined>} */
async function byIdentity(route) {
  const match = (await host.openMatches()).find(
    (each) => routeOf(each) === route || (!each.room && `#/play/${each.gameType}` === route),
  );
  const admission = match && (await host.ownSeatIn(match.matchId));
  return admission && { route, admission, entry: { name: admission.name, options: {} } };
}

/** @param {string} route */
async function byTicket(route) {
  const held = heldSeat(route);
  if (!held) return undefined;
  const answer = await host.rejoin(held.admission.ticket);
  if (!("reason" in answer)) return { ...held, admission: answer };
  noteGone(held.admission.ticket);
  return undefined;
}

/**
 * The seat that this browser already has here under this name, or else a new one.
 * @param {string} route @param {string} place @param {import("./host.js").Entry} entry
 * @returns {Promise<Visit>}
 */
export async function seatFor(route, place, entry) {
  const back = heldSeat(route)?.entry?.name === entry.name && (await byTicket(route));
  return back || { route, admission: await host.join(place, entry), entry };
}

/**
 * Takes back a held seat as its page opens.
 * @param {import("./app.js").Lobby} lobby @param {string} route
 * @param {boolean} [likely] the page should wait for the answer, though this browser has no ticket for it
 * @returns {{pending: boolean, error: string, retrying: boolean}}
 */
export function useReclaim(lobby, route, likely = false) {
  const {
    value: done,
    error,
    retrying,
  } = useLoaded(async (signal) => {
    const visit = !lobby.seat && (await reclaim(route));
    if (visit && !signal.aborted) lobby.sit(visit);
    return true;
  }, []);
  return { pending: !done && !lobby.seat && (likely || heldSeat(route) !== undefined), error, retrying };
}

/** @returns {Visit[]} */
function all() {
  return local.load(storedAs()) ?? [];
}

/** The users of a site may take turns at one browser. */
function storedAs() {
  const user = siteUser();
  return user ? `seats:${user.sub}` : "seats";
}
