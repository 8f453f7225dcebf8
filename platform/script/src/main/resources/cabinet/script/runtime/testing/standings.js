/** @import { Match } from "../match.js" */
/** @import { Roster } from "./roster.js" */

/**
 * As the engine's Standings has them: a place is one more than the number of sides ahead, where teammates who are level count
 * as one side.
 * @param {Match} match @param {Roster} roster @param {string[]} teamNames
 */
export function standingsOf(match, roster, teamNames) {
  const competitors = roster.competitors();
  const scores = match.scores(competitors);
  const lines = competitors.map((player, i) => {
    const { rank, statistics } = scores.players[i];
    const level = scores.teams.length > 0 ? -scores.teams[player.team] : rank;
    return {
      player,
      rank,
      statistics,
      level,
      dropped: roster.hasQuit(player),
      side: teamNames[player.team] ?? player.id,
    };
  });
  lines.sort((a, b) => a.level - b.level || Number(a.dropped) - Number(b.dropped) || a.rank - b.rank);
  return lines.map(({ player, statistics, level, dropped }) => ({
    place: 1 + new Set(lines.filter((line) => line.level < level).map((line) => `${line.level} ${line.side}`)).size,
    name: player.name,
    player: player.id,
    bot: player.isBot,
    team: teamNames[player.team] ?? null,
    teamScore: scores.teams[player.team] ?? null,
    dropped,
    statistics: Object.fromEntries(match.world.declared.statistics.map(({ name }, i) => [name, statistics[i]])),
  }));
}
