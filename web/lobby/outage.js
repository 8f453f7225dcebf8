import { notice } from "../ui/parts.js";

/** Says why the page has lost touch with the host, if it has. @param {import("./app.js").Lobby} lobby */
export function outageNotice({ seat, online, unreachable }) {
  if (!(seat ? seat.reconnecting : unreachable)) return null;
  if (!online) return notice("Connection lost: this device is offline. The page goes on when its network is back.");
  if (seat && !seat.hostIsAway) return notice("Connection lost. Getting your seat back…");
  return notice("The host will be right back. Stay here: the page goes on by itself.");
}
