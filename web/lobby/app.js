/** The lobby's root: the route in the URL's hash, the live list of games, and this tab's seat. */
import { Fragment, h, render } from "preact";
import { useEffect, useReducer, useRef } from "preact/hooks";
import { OwnMatchesPage, ResultPage } from "../history/pages.js";
import { LeaderboardPage } from "../players/leaderboards.js";
import { OwnProfilePage, ProfilePage } from "../players/profile.js";
import { DeletedPage } from "../players/settings.js";
import { RecoveryPage, SignInPage } from "../players/sign-in.js";
import { ignoreDoubleClicks } from "../sdk/clicks.js";
import { useLive, useOnline } from "../ui/hooks.js";
import { SESSION_ENDED } from "../ui/request.js";
import { forgetPlayer, roomKey } from "./guest.js";
import { Home } from "./home.js";
import { OpenMatchPage, PlayPage, WatchPage } from "./public-pages.js";
import { RankedPage } from "./ranked.js";
import { RoomPage } from "./room.js";
import { Seat } from "./seat.js";
import { adoptToken, embedded } from "./site.js";

/**
 * What every page is given.
 * @typedef {object} Lobby
 * @property {import("../client/api.js").Arcade | undefined} arcade
 * @property {boolean} online whether this device has a network
 * @property {boolean} unreachable whether the host has stopped answering
 * @property {Seat | undefined} seat
 * @property {(visit: import("./seat.js").Visit) => void} sit takes a seat in place of any other, and goes to its page
 * @property {() => void} stand gives up the seat, and stays on the page
 * @property {() => void} walkAway the same, but a seat in a match that may sleep is kept
 */

adoptToken();
/** A site that frames one game or room gets no lobby, and what leads there leads back to the start. */
const onlyRoute =
  embedded && /^#\/(play|ranked|room|screen|match|watch)\/./.test(location.hash) ? location.hash : undefined;

/** Room codes are typed in either case. */
function currentRoute() {
  return location.hash.replace(/\?.*/, "").replace(/(?<=^#\/(room|screen)\/).*/, (code) => code.toUpperCase());
}

function App() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  const changed = () => redraw(undefined);
  const seat = useRef(/** @type {Seat | undefined} */ (undefined));
  const live = useLive("api/live");
  const online = useOnline();
  const started = useRef(false);
  /** Goes up when the page must begin anew, since what it shows was said to another token. */
  const opening = useRef(0);

  function stand() {
    seat.current?.giveUp();
    seat.current = undefined;
    changed();
  }

  function walkAway() {
    seat.current?.walkAway();
    seat.current = undefined;
    changed();
  }

  function followRoute() {
    const token = adoptToken();
    const screen = currentRoute().match(/^#\/screen\/(.+)/)?.[1];
    // Somebody has typed the address that a TV shows.
    if (screen && !roomKey(screen)) history.replaceState(null, "", `#/room/${screen}`);
    if (seat.current?.route !== currentRoute() || token === "somebody else's") walkAway();
    if (token !== "none" && !seat.current) opening.current++;
    if (onlyRoute && currentRoute() === "#/") history.replaceState(null, "", onlyRoute);
    scrollTo(0, 0);
    changed();
  }

  if (!started.current) {
    started.current = true;
    seat.current = Seat.resume(changed);
  }
  useEffect(() => {
    followRoute();
    addEventListener("hashchange", followRoute);
  }, []);

  const route = currentRoute();
  /** @type {Lobby} */
  const lobby = {
    arcade: live.value,
    online,
    unreachable: live.drops > 1,
    seat: seat.current?.route === route ? seat.current : undefined,
    stand,
    walkAway,
    sit(visit) {
      walkAway();
      location.hash = visit.route;
      seat.current = new Seat(visit, changed);
    },
  };
  return h(Fragment, { key: opening.current }, pageAt(route, lobby));
}

/** @param {string} route @param {Lobby} lobby */
function pageAt(route, lobby) {
  const [, page, id, ...more] = route.split("/");
  if (page === "play" && id) return h(PlayPage, { key: route, lobby, id });
  if (page === "ranked" && id) return h(RankedPage, { key: route, lobby, id });
  if (page === "match" && id) return h(OpenMatchPage, { key: route, lobby, id });
  if (page === "watch" && id) return h(WatchPage, { key: route, lobby, id });
  if (page === "room" && id) return h(RoomPage, { key: route, lobby, code: id, asScreen: false });
  if (page === "screen" && id) return h(RoomPage, { key: route, lobby, code: id, asScreen: true });
  if (page === "result" && id) return h(ResultPage, { key: route, id });
  if (page === "matches") return h(OwnMatchesPage, { key: route, cursor: id });
  if (page === "leaderboard") return h(LeaderboardPage, { lobby, id, boardId: more[0], period: more[1] });
  if (page === "profile") return id ? h(ProfilePage, { key: route, encodedName: id }) : h(OwnProfilePage, {});
  if (page === "sign-in") return h(SignInPage, { ended: id === "ended" });
  if (page === "recovery") return h(RecoveryPage, {});
  if (page === "deleted") return h(DeletedPage, {});
  return onlyRoute ? null : h(Home, { lobby });
}

// Several calls may hear of it at once, and the second must not forget the guest behind the account.
addEventListener(SESSION_ENDED, () => {
  if (location.hash.startsWith("#/sign-in")) return;
  forgetPlayer();
  location.hash = "#/sign-in/ended";
});
document.documentElement.classList.toggle("one-game", onlyRoute !== undefined);
ignoreDoubleClicks();
render(h(App, {}), document.body);
