import { choice, HIGH, list, player, range, text } from "cabinet";

const BOOK = list(5000, text(30));

/** A club that is particular about its members. */
export default function define(rules) {
  rules.named("club", "Club").players(1, 4).life.fillsFor(0).joinsMidMatch();
  rules.roomOption("password", "Password", text(20), "").playerOption("password", "Password", text(20), "");
  rules.components({ level: range(0, 99), glass: range(0, 9), x: range(0, 9999), book: BOOK });
  rules.accepts("pace", range(0, 3), 0).announces("welcome", text(60));
  rules.refuses((world, { name, claims, option }) => {
    if (option.password !== world.option.password) return "Wrong password";
    return claims.level < 3 && `<b>${name}</b> needs level 3`;
  });
  rules.onJoin((_, p) => p.set({ level: p.claims.level ?? 0, x: 0 }).emit("welcome", JSON.stringify(p.claims)));

  const orders = {
    close: (world) => world.closeToNewcomers(),
    open: (world) => world.openToNewcomers(),
    pour: (_, p) => p.spawn({ glass: 2 }),
    sip: (_, p) => p.owned("glass").map((e) => (e.glass > 1 ? e.set({ glass: e.glass - 1 }) : e.despawn())),
    end: (world) => world.end(),
  };
  rules.onCommand("do", choice(...Object.keys(orders)), (world, p, order) => orders[order](world, p));
  rules.onCommand("bounce", player(), (_, p, other) => other.dismiss(`${p.name} has shown you out`));
  rules.announces("read", BOOK);
  rules.onCommand("write", BOOK, (world, _, book) => world.set({ book }).emit("read", book));
  const walk = (world) => world.players.map((p) => p.set({ x: Math.min(9999, p.x + p.input.pace) }));
  rules.system("walk", walk).sends(HIGH, "level", "glass", "x", "book");
  rules.ranking((a, b) => b.level - a.level);
}
