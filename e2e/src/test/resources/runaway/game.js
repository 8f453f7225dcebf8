import { choice, HIGH, range } from "cabinet";

/** Counts its ticks in a closure, and misbehaves as a player tells it to. */
export default (rules) => {
  const hoard = [];
  const faults = {
    spin: () => {
      for (;;) count++;
    },
    leak: () => hoard.push(new Uint8Array(2_000_000)),
    leakObjects: () => hoard.push(Array.from({ length: 20_000 }, (_, i) => ({ i }))),
    split: () => "ab".repeat(2e8).split(""),
    backtrack: () => /(a+)+\1b/.test("a".repeat(99)),
    log: () => {
      for (let i = 0; i < 5000; i++) console.log("line", i);
    },
    change: (world) => {
      for (;;) world.count = ++count % 1000;
    },
  };
  let count = 0;
  let fault;
  rules.named("runaway", "Runaway").players(1, 1);
  rules.components({ count: range(0, 1_000_000) });
  rules.onCommand("misbehave", choice(...Object.keys(faults)), (_world, _player, how) => {
    fault = faults[how];
  });
  const tick = (world) => {
    world.count = ++count;
    fault?.(world);
  };
  rules.system("count", tick).sends(HIGH, "count");
};
