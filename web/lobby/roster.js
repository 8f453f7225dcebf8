/** Who is in a room, by team if its game has teams, with what the reader may do about it. */
import { useAction } from "../ui/hooks.js";
import { action, notice, tag } from "../ui/parts.js";
import { creature, pixels, teamTint, tint } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { manageRoom } from "./host.js";

/** @import { Occupant, Room } from "../client/api.js" */

const { bdi, div, h2, h3, header, li, p, section, span, ul } = tags;

/** @param {{room: Room, owner: boolean, ownSeat: number | undefined}} props */
export function Roster({ room, owner, ownSeat }) {
  const { code, game, players, removed } = room;
  const { run, error } = useAction(JSON.stringify(players));
  const waiting = room.state === "waiting";
  const teams = game?.teams ?? [];
  const me = players.find(({ seat }) => seat === ownSeat);

  /** @param {string} method @param {string} path @param {unknown} [body] */
  const call = (method, path, body) => () => run(() => manageRoom(code, method, path, body));
  /** @param {Occupant} player @param {string} team */
  const move = ({ seat }, team) => call("PATCH", `/players/${seat}`, { team });

  /** @param {Occupant} player */
  function line(player) {
    const { seat, name, connected, team } = player;
    const other = team === null ? undefined : teams[(teams.indexOf(team) + 1) % teams.length];
    return li(
      { key: seat },
      span({ class: "avatar", style: { color: tint(name) } }, creature(name)),
      span({ class: "named" }, bdi({}, name), player === me && tag("you", "warm"), !connected && tag("away")),
      owner &&
        waiting &&
        player !== me && [
          other && action("Move", move(player, other), "small", { "aria-label": `Move ${name} to ${other}` }),
          action("Remove", call("DELETE", `/players/${seat}`), "small", { "aria-label": `Remove ${name}` }),
        ],
    );
  }

  /** @param {string} team */
  function side(team) {
    const members = players.filter((player) => player.team === team);
    return section(
      { key: team, class: "team", "data-team": team, style: { "--paint": teamTint(team) } },
      header(
        {},
        h3({}, pixels(team)),
        waiting && me && me.team !== team && action("Join", move(me, team), "small", { "aria-label": `Join ${team}` }),
      ),
      members.length > 0
        ? ul({ class: "roster" }, members.map(line))
        : p({ class: "dim" }, game?.bots && room.bots ? "Only bots so far." : "Nobody so far."),
    );
  }

  const unsorted = players.filter(({ team }) => team === null);
  return [
    h2({}, pixels(game && !room.arranged ? `Players ${players.length} of ${game.maxPlayers}` : "Players")),
    players.length === 0 && p({ class: "empty" }, "Nobody has taken a seat yet."),
    players.length > 0 && teams.length > 0 && div({ class: "teams" }, teams.map(side)),
    unsorted.length > 0 && ul({ class: "roster" }, unsorted.map(line)),
    owner &&
      removed.length > 0 &&
      ul(
        { class: "removed" },
        removed.map(({ id, name }) =>
          li(
            { key: id },
            span({ class: "dim" }, bdi({}, name), " was removed."),
            action("Undo", call("DELETE", `/removed/${id}`), "small", { "aria-label": `Let ${name} back in` }),
          ),
        ),
      ),
    notice(error),
  ];
}
