import { element, pointsOf } from "./cards.js";

const MOST_BACKS = 9;

/** Everyone but `world.me`, in clockwise order from their left. @param {CabinetView.World} world */
export function otherSeats(world) {
  const players = world.players.filter((player) => player.has("holds") && player.get("player").status !== "left");
  const mine = world.me ? players.indexOf(world.me) : -1;
  return [...players.slice(mine + 1), ...players.slice(0, Math.max(0, mine))].map((player) => {
    const holds = player.get("holds");
    const backs = Array.from({ length: Math.min(holds, MOST_BACKS) }, () => element("i", "back"));
    const seat = element(
      "div",
      "seat",
      element("b", "", player.get("player").name),
      isOffline(player) ? element("div", "offline", "Offline") : element("div", "fan", ...backs),
      element("span", holds === 1 ? "last" : "", holds === 1 ? "Last card!" : `${holds} cards`),
    );
    seat.classList.toggle("active", world.get("turn")?.player === player.id);
    return seat;
  });
}

/** Whose hand lies at the bottom, and what it would cost. @param {CabinetView.Entity} me @param {CabinetView.Role} role */
export function ownSeat(me, role) {
  const hand = me.get("hand");
  const points = hand ? `${pointsOf(hand)} points` : `${me.get("holds") ?? 0} cards`;
  return [
    role === "player" ? "" : element("b", "", me.get("player").name),
    isOffline(me) ? element("span", "offline", "Offline") : "",
    element("span", "", role === "player" ? `${points} in hand. Fewest points rank best.` : points),
  ];
}

/** @param {CabinetView.Entity} player */
function isOffline(player) {
  return ["reserved", "dropped"].includes(player.get("player").status);
}
