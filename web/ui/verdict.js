/**
 * A team game's result or a draw in a few words, such as "Blue wins 3-2". Any other result is told by names.
 * @param {import("../client/api.js").Verdict & {outcome: string | null}} match
 */
export function verdictOf({ outcome, draw, teams }) {
  const finished = outcome === "finished";
  const scores = teams.flatMap(({ score }) => score ?? []);
  const score = scores.join(scores.some((each) => each < 0) ? " to " : "-");
  if (draw) return `${finished ? "Draw" : "Tied"} ${score}`.trim();
  if (teams.length === 0) return undefined;
  const [{ name }] = teams;
  const wins = name.endsWith("s") ? "win" : "wins";
  return `${name} ${finished ? wins : "led"} ${score}`.trim();
}
