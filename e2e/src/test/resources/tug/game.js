import { HIGH, list, range } from "cabinet";

/** A team game that ends with whatever score a player sends. */
export default (rules) => {
  rules.named("tug", "Tug").players(2, 6).teams("Red", "Blue").howToPlay("First to {goal} wins.");
  rules.roomOption("goal", "Goal", range(1, 9), 3).components({ score: list(2, range(0, 9)) });
  rules.life.botsFillTo(4).joinsMidMatch();
  rules.bots(() => () => {});
  rules.onStart((world) => world.set({ score: [0, 0] }));
  rules.onCommand("score", list(2, range(0, 9)), (world, _player, score) => world.set({ score }).end());
  rules.system("board").sends(HIGH, "score");
  rules.teamScore((world, team) => world.score[team]);
  for (const name of ["Longest pull", "Times fallen over", "Metres gained"]) rules.statistic(name, () => 12345);
};
