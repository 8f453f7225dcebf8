/** The seats that this browser holds, in any tab or in one that was closed, so that a new tab can take one back. */

import { local } from "../sdk/saved.js";
import { useLoaded } from "../ui/hooks.js";
import { join, rejoin } from "./host.js";

/** @import { Visit } from "./seat.js" */

const KEPT_SEATS = 8;

/** @param {string} route @returns {Visit | undefined} */
export function heldSeat(route) {
  return all().find((held) => held.route === route);
}

/** @param {Visit} visit */
export function noteHeld(visit) {
  local.save("seats", [visit, ...all().filter(({ route }) => route !== visit.route)].slice(0, KEPT_SEATS));
}

/** By its ticket, so that a tab which lost the seat to another leaves that one's note alone. @param {string} ticket */
export function noteGone(ticket) {
  local.save(
    "seats",
    all().filter(({ admission }) => admission.ticket !== ticket),
  );
}

/** Moves the seat of this page into this tab. Undefined if there is none, or it is gone. @param {string} route */
export async function reclaim(route) {
  const held = heldSeat(route);
  if (!held) return undefined;
  const answer = await rejoin(held.admission.ticket);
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
  const back = heldSeat(route)?.entry?.name === entry.name && (await reclaim(route));
  return back || { route, admission: await join(place, entry), entry };
}

/**
 * Takes back a held seat as its page opens.
 * @param {import("./app.js").Lobby} lobby @param {string} route
 * @returns {{pending: boolean, error: string}}
 */
export function useReclaim(lobby, route) {
  const { value: done, error } = useLoaded(async (signal) => {
    const visit = !lobby.seat && (await reclaim(route));
    if (visit && !signal.aborted) lobby.sit(visit);
    return true;
  }, []);
  return { pending: !done && !lobby.seat && heldSeat(route) !== undefined, error };
}

/** @returns {Visit[]} */
function all() {
  return local.load("seats") ?? [];
}
