// A game that uses all of the API. Twin.java is the same, line for line.
import * as c from "cabinet";

const POINT = { x: c.range(0, 200), y: c.real(0, 200) };

export default function define(rules) {
  rules.named("twin", "Twin").players(1, 40).teams("Red", "Blue", "Green");
  rules.life.botsFillTo(35).botsStandIn().joinsMidMatch();
  rules.components({
    at: POINT,
    food: c.range(0, 9),
    spot: POINT,
    score: c.range(0, 1_000_000),
    bag: { items: c.list(3, c.range(0, 9)), last: c.optional(c.entity()), note: c.text(40), full: c.bool() },
    badge: c.bool(),
    mood: c.range(-9, 9),
    land: c.grid(7, 5, 999),
  });
  rules.roomOption("plenty", "Plenty", c.range(1, 200), 120).playerOption("handicap", "Handicap", c.range(0, 9), 2);
  rules.accepts("goal", POINT, { x: 100, y: 0.1 });
  rules.announces("ate", c.range(0, 9)).to(c.where((p, e) => p.score % 2 === e.score % 2));
  rules.announces("rotted", c.bool()).to(c.within(60, "at")).andSpectators();
  rules.onStart((world) => {
    world.land = c.Grid.of(7, 5, (x, y) => 100 * x + y);
    for (const p of world.players) p.score = 0;
    for (let i = 0; i < world.option.plenty; i++) sow(world, world.spawn());
  });
  rules.onJoin((world, p) => {
    p.score = p.option.handicap + (p.earlier?.score ?? 0);
    p.set({ at: anywhere(world.random), bag: { items: [], last: null, note: p.name, full: false } });
  });
  rules.onDrop((_, p) => p.set({ mood: -1 })).onRejoin((_, p) => p.remove("mood"));
  rules.onLeave((_, p) => p.set({ score: p.score + p.targetedBy.length }));
  rules.onCommand("aim", c.player(), (_, p, other) => {
    p.target = other;
    if (other.score > p.score) p.team = other.team;
  });
  rules.onCommand("drop", c.real(0, 1), (world, p, share) =>
    sow(world, p.spawn()).set({ at: { x: p.at.x, y: 200 * share } }),
  );
  rules.system("move", move).sends(c.HIGH, "at", "food").to(c.within(50, "at"));
  const eating = rules.system("eat", eat);
  eating.sends(c.MEDIUM, "score", "land");
  eating.sends(c.HIGH, "bag").to(c.TARGETERS);
  eating.sends(c.MEDIUM, "badge").to(c.where((p, e) => (p.id + e.id + Math.trunc(p.world.tick / 10)) % 3 === 0));
  rules.system("mood").sends(c.LOW, "mood").to(c.TEAM);
  rules.bots(bot);
  rules.ranking((a, b) => Math.trunc(b.score / 5) - Math.trunc(a.score / 5)).statistic("Score", (p) => p.score);
  rules.teamScore((world, team) => world.land.get(team, 0) % 4);
}

function sow(world, food) {
  food.set({ at: anywhere(world.random) }).set({ spot: food.at, food: world.random.nextInt(10) });
  world.after(world.random.nextInt(5, 90), (later) => {
    food.despawn();
    food.emit("rotted", later.random.nextBoolean());
    if (later.with("food").length < later.option.plenty) sow(later, later.spawn());
  });
  return food;
}

function move(world) {
  for (const p of world.players) {
    const { at } = p;
    const { goal } = p.input;
    p.at = { x: at.x + Math.sign(goal.x - at.x), y: at.y + (goal.y - at.y) / 16 };
  }
}

function eat(world) {
  for (const p of world.players) {
    for (const food of world.near(p.at, 6, "spot", "food")) {
      const value = food.food;
      const { items } = p.bag;
      p.set({ score: p.score + value + p.owned("food", "at").length, badge: value > 4 });
      p.bag = { items: [value, ...items.slice(0, 1)], last: food, note: `é${world.tick}`, full: value === 9 };
      p.emit("ate", value);
      if (value === 0) p.markOut();
      world.land = world.land.with(value % 7, 0, world.tick).with(6, 4, value);
      food.despawn();
    }
  }
}

function bot(random) {
  const pace = random.nextInt(3, 9);
  return (world, _, controls) => {
    if (world.tick % pace !== 0) return;
    const food = world.with("food", "at");
    controls.hold("goal", food.length === 0 ? anywhere(random) : food[0].at);
    if (world.with("badge").length % 4 === 1) controls.send("drop", world.random.nextDouble());
    if (random.nextInt(16) === 0) controls.send("aim", world.players[random.nextInt(world.players.length)]);
  };
}

function anywhere(random) {
  return { x: random.nextInt(201), y: random.nextDouble(0, 200) };
}
