package cabinet.script;

import static cabinet.api.Codec.bool;
import static cabinet.api.Codec.range;

import cabinet.api.Audience;
import cabinet.api.Bot;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Event;
import cabinet.api.GameType;
import cabinet.api.Grid;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.World;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A game that uses all of the API. {@code twin/game.js} is the same, line for line. */
final class Twin implements GameType {
    record Point(int x, double y) {}

    record Bag(List<Integer> items, Optional<Entity> last, String note, boolean full) {}

    static final Codec<Point> POINT = Codec.of(Point.class, range(0, 200), Codec.real(0, 200));
    static final Component<Point> AT = Component.of("at", POINT);
    static final Component<Integer> FOOD = Component.of("food", range(0, 9));

    /** Apart from {@link #AT}, since asking near of that would reshape the index by which the engine orders a packet's records. */
    static final Component<Point> SPOT = Component.of("spot", POINT);

    static final Component<Integer> SCORE = Component.of("score", range(0, 1_000_000));
    static final Component<Bag> BAG = Component.of(
            "bag",
            Codec.of(Bag.class, Codec.list(3, range(0, 9)), Codec.optional(Codec.entity()), Codec.text(40), bool()));
    static final Component<Boolean> BADGE = Component.of("badge", bool());
    static final Component<Integer> MOOD = Component.of("mood", range(-9, 9));
    static final Component<Grid> LAND = Component.of("land", Codec.grid(7, 5, 999));
    static final Input<Point> GOAL = Input.of("goal", POINT, new Point(100, 0.1));
    static final Command<Player> AIM = Command.of("aim", Codec.player());
    static final Command<Double> DROP = Command.of("drop", Codec.real(0, 1));
    static final Event<Integer> ATE = Event.of("ate", range(0, 9));
    static final Event<Boolean> ROTTED = Event.of("rotted", bool());
    static final Option<Integer> PLENTY = Option.of("plenty", "Plenty", range(1, 200), 120);
    static final Option<Integer> HANDICAP = Option.of("handicap", "Handicap", range(0, 9), 2);

    @Override
    public void define(Rules rules) {
        rules.named("twin", "Twin").players(1, 40).teams("Red", "Blue", "Green");
        rules.life().botsFillTo(35).botsStandIn().joinsMidMatch();
        rules.roomOption(PLENTY).playerOption(HANDICAP).accepts(GOAL);
        rules.announces(ATE).to(Audience.where((p, e) -> p.get(SCORE) % 2 == e.get(SCORE) % 2));
        rules.announces(ROTTED).to(Audience.within(60, AT)).andSpectators();
        rules.onStart(world -> {
            world.set(LAND, Grid.of(7, 5, (x, y) -> 100 * x + y));
            for (Player p : world.players()) p.set(SCORE, 0);
            for (int i = 0; i < world.option(PLENTY); i++) sow(world, world.spawn());
        });
        rules.onJoin((world, p) -> {
            p.set(
                    SCORE,
                    p.option(HANDICAP)
                            + p.earlier().map(before -> before.get(SCORE)).orElse(0));
            p.set(AT, anywhere(world.random())).set(BAG, new Bag(List.of(), Optional.empty(), p.name(), false));
        });
        rules.onDrop((world, p) -> p.set(MOOD, -1)).onRejoin((world, p) -> p.remove(MOOD));
        rules.onLeave((world, p) -> p.set(SCORE, p.get(SCORE) + p.targetedBy().size()));
        rules.onCommand(AIM, (world, p, other) -> {
            p.setTarget(other);
            if (other.get(SCORE) > p.get(SCORE)) p.setTeam(other.team());
        });
        rules.onCommand(DROP, (world, p, share) -> sow(world, p.spawn()).set(AT, new Point(p.get(AT).x, 200 * share)));
        rules.system("move", Twin::move).sends(Priority.HIGH, AT, FOOD).to(Audience.within(50, AT));
        var eat = rules.system("eat", Twin::eat);
        eat.sends(Priority.MEDIUM, SCORE, LAND);
        eat.sends(Priority.HIGH, BAG).to(Audience.TARGETERS);
        eat.sends(Priority.MEDIUM, BADGE)
                .to(Audience.where((p, e) -> (p.id() + e.id() + p.world().tick() / 10) % 3 == 0));
        rules.system("mood").sends(Priority.LOW, MOOD).to(Audience.TEAM);
        rules.bots(Twin::bot);
        rules.ranking(Comparator.comparingInt(p -> -p.get(SCORE) / 5)).statistic("Score", p -> p.get(SCORE));
        rules.teamScore((world, team) -> world.get(LAND).get(team, 0) % 4);
    }

    private static Entity sow(World world, Entity food) {
        food.set(AT, anywhere(world.random()))
                .set(SPOT, food.get(AT))
                .set(FOOD, world.random().nextInt(10));
        world.after(world.random().nextInt(5, 90), later -> {
            food.despawn();
            food.emit(ROTTED, later.random().nextBoolean());
            if (later.with(FOOD).size() < later.option(PLENTY)) sow(later, later.spawn());
        });
        return food;
    }

    private static void move(World world) {
        for (Player p : world.players()) {
            Point at = p.get(AT);
            Point goal = p.input(GOAL);
            p.set(AT, new Point(at.x + Integer.signum(goal.x - at.x), at.y + (goal.y - at.y) / 16));
        }
    }

    private static void eat(World world) {
        for (Player p : world.players()) {
            for (Entity food : world.near(p.get(AT).x, p.get(AT).y, 6, SPOT, FOOD)) {
                int value = food.get(FOOD);
                List<Integer> items = p.get(BAG).items;
                p.set(SCORE, p.get(SCORE) + value + p.owned(FOOD, AT).size()).set(BADGE, value > 4);
                p.set(
                        BAG,
                        new Bag(
                                items.isEmpty() ? List.of(value) : List.of(value, items.get(0)),
                                Optional.of(food),
                                "é" + world.tick(),
                                value == 9));
                p.emit(ATE, value);
                if (value == 0) p.markOut();
                world.set(LAND, world.get(LAND).with(value % 7, 0, world.tick()).with(6, 4, value));
                food.despawn();
            }
        }
    }

    private static Bot bot(RandomGenerator random) {
        int pace = random.nextInt(3, 9);
        return (world, me, controls) -> {
            if (world.tick() % pace != 0) return;
            List<Entity> food = world.with(FOOD, AT);
            controls.hold(GOAL, food.isEmpty() ? anywhere(random) : food.get(0).get(AT));
            if (world.with(BADGE).size() % 4 == 1)
                controls.send(DROP, world.random().nextDouble());
            if (random.nextInt(16) == 0)
                controls.send(
                        AIM, world.players().get(random.nextInt(world.players().size())));
        };
    }

    private static Point anywhere(RandomGenerator random) {
        return new Point(random.nextInt(201), random.nextDouble(0, 200));
    }
}
