import { HIGH, range } from "cabinet";

const PRIME = 1_000_003;

/** A short game whose scores depend on all that happened, by way of closures, timers, chance and a bot's memory. */
export default (rules) => {
  let secret = 1;
  const stir = (number) => {
    secret = (secret * 31 + number) % PRIME;
  };
  const ring = (times) => (world) => {
    stir(times + world.random.nextInt(100));
    world.after(1 + (secret % 7), ring(times + 1));
  };

  rules
    .named("tally", "Tally")
    .players(2, 3)
    .components({ score: range(0, PRIME) });
  rules.life.fillsFor(0.5).botsFillTo(3).lastsAtMost(2);
  rules.accepts("lean", range(0, 9), 0);
  rules.onCommand("poke", range(0, 9), (_world, player, force) => stir(force * player.id));
  rules.onStart((world) => {
    console.log("tally begins");
    world.after(1, ring(0));
  });
  rules.onJoin((_world, player) => player.set({ score: 0 }));
  rules.bots((random) => {
    let mood = 0;
    return (_world, _me, controls) => {
      mood = (mood + random.nextInt(3)) % 10;
      controls.hold("lean", mood);
    };
  });
  rules
    .system("count", (world) => {
      for (const player of world.players) player.score = (player.score + secret * (1 + player.input.lean)) % PRIME;
    })
    .sends(HIGH, "score");
  rules.ranking((a, b) => b.score - a.score).statistic("Score", (player) => player.score);
};
