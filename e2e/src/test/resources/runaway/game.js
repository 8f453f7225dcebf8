import { choice, HIGH, range } from "cabinet";

/** Counts its ticks in a closure, and misbehaves as a player tells it to. */
export default (rules) => {
  const hoard = [];
  let count = 0;
  let fault;
  rules.named("runaway", "Runaway").players(1, 1);
  rules.components({ count: range(0, 1_000_000) });
  rules.onCommand("misbehave", choice("spin", "leak"), (_world, _player, how) => {
    fault = how;
  });
  const tick = (world) => {
    world.count = ++count;
    if (fault === "leak") hoard.push(new Uint8Array(2_000_000));
    while (fault === "spin") count++;
  };
  rules.system("count", tick).sends(HIGH, "count");
};
