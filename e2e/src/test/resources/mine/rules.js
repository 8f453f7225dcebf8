import { bool, choice, HIGH, range } from "cabinet";

/** People dig for coins, which they keep. Whoever digs most in a match wins it. */
export function mine(rules) {
  rules.saves("coins", range(0, 1_000_000), 0).saves("visits", range(0, 999), 0);
  rules.components({ shown: range(0, 1_000_000), dug: range(0, 1_000_000), private: bool(), steady: bool() });
  rules.life.fillsFor(0).rejoinsWithin(120);

  function dig(player) {
    player.saved.coins += 1;
    player.dug += 1;
  }
  const orders = {
    dig: (_world, player) => dig(player),
    steadily: (_world, player) => player.set({ steady: true }),
    rest: (_world, player) => player.set({ steady: false }),
    end: (world) => world.end(),
    crash: (_world, player) => {
      player.saved.coins = 999_999;
      throw new Error("the roof fell in");
    },
  };
  rules.onCommand("do", choice(...Object.keys(orders)), (world, player, order) => orders[order](world, player));
  rules.onJoin((world, player) => {
    player.saved.visits += 1;
    player.set({ dug: 0, steady: false, private: world.isPrivate });
  });
  function work(world) {
    for (const player of world.players) if (player.steady) dig(player);
    for (const player of world.players) player.shown = player.saved.coins;
  }
  rules.system("work", work).sends(HIGH, "shown", "dug", "private", "steady");
  rules.ranking((a, b) => b.dug - a.dug).statistic("Dug", (player) => player.dug);
  rules.leaderboard("Dug", "highest").leaderboard("Dug", "highestTotal").leaderboard("Dug", "lowest");
}
