/** The lobby's root: the route in the URL's hash, the live list of games, and this tab's seat. */
import { h, render } from "preact";
import { useEffect, useReducer, useRef } from "preact/hooks";
import { LeaderboardPage, OwnMatchesPage, ResultPage } from "../history/pages.js";
import { ignoreDoubleClicks } from "../sdk/clicks.js";
import { useLive, useOnline } from "../ui/hooks.js";
import { Home } from "./home.js";
import { OpenMatchPage, PlayPage, WatchPage } from "./public-pages.js";
import { RoomPage } from "./room.js";
import { Seat } from "./seat.js";

/**
 * What every page is given.
 * @typedef {object} Lobby
 * @property {import("../ui/api.js").Arcade | undefined} arcade
 * @property {boolean} online whether this device has a network
 * @property {boolean} unreachable whether the host has stopped answering
 * @property {Seat | undefined} seat
 * @property {(visit: import("./seat.js").Visit) => void} sit takes a seat in place of any other, and goes to its page
 * @property {() => void} stand gives up the seat, and stays on the page
 * @property {() => void} walkAway the same, but a seat in a match that may sleep is kept
 */

/** Room codes are typed in either case. */
function currentRoute() {
  return location.hash.replace(/(?<=^#\/room\/).*/, (code) => code.toUpperCase());
}

function App() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  const changed = () => redraw(undefined);
  const seat = useRef(/** @type {Seat | undefined} */ (undefined));
  const live = useLive("api/live");
  const online = useOnline();
  const started = useRef(false);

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
    if (seat.current?.route !== currentRoute()) walkAway();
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
  const [, page, id] = route.split("/");
  if (page === "play" && id) return h(PlayPage, { key: route, lobby, id });
  if (page === "match" && id) return h(OpenMatchPage, { key: route, lobby, id });
  if (page === "watch" && id) return h(WatchPage, { key: route, lobby, id });
  if (page === "room" && id) return h(RoomPage, { key: route, lobby, code: id });
  if (page === "result" && id) return h(ResultPage, { key: route, id });
  if (page === "matches") return h(OwnMatchesPage, { key: route, cursor: id });
  if (page === "leaderboard") return h(LeaderboardPage, { lobby, id });
  return h(Home, { lobby });
}

ignoreDoubleClicks();
render(h(App, {}), document.body);
