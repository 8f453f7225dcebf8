package cabinet.testkit;

import static cabinet.api.Codec.range;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Event;
import cabinet.api.GameType;
import cabinet.api.Grid;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.Sender;
import cabinet.api.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/** A game that changes everything that can change, at random, for every kind of audience. */
record Churn(int bytesPerTick) implements GameType {
    private static final Codec<Integer> NUMBER = range(0, 999_999);

    static final Component<Integer> OPEN = Component.of("open", NUMBER);
    static final Component<Integer> SLOW = Component.of("slow", NUMBER);
    static final Component<Integer> OWN = Component.of("own", NUMBER);
    static final Component<Integer> TEAM = Component.of("team", NUMBER);
    static final Component<Integer> AIMED = Component.of("aimed", NUMBER);
    static final Component<Integer> NEAR = Component.of("near", NUMBER);
    static final Component<Integer> SEEN = Component.of("seen", NUMBER);
    static final Component<Integer> GLIMPSED = Component.of("glimpsed", NUMBER);
    static final Component<Integer> RARE = Component.of("rare", NUMBER);
    static final Component<Integer> UNSENT = Component.of("unsent", NUMBER);
    static final Component<Integer> LIT = Component.of("lit", NUMBER);
    static final Component<Integer> WARM = Component.of("warm", NUMBER);
    static final Component<Integer> FAINT = Component.of("faint", NUMBER);
    static final Component<Point> AT = Component.of("at", Point.CODEC);
    static final Component<Point> EYE = Component.of("eye", Point.CODEC);
    static final Component<Integer> SIGHT = Component.of("sight", range(0, 9));
    static final Component<Grid> MAP = Component.of("map", Codec.grid(10, 5, 9));
    static final Component<String> ESSAY = Component.of("essay", Codec.text(1100));
    static final List<Component<Integer>> NUMBERS =
            List.of(OPEN, SLOW, OWN, TEAM, AIMED, NEAR, SEEN, GLIMPSED, RARE, LIT, WARM, FAINT, UNSENT);

    /** What each system sends, of those whose components always fit a packet together. */
    static final List<Set<String>> SYSTEMS = List.of(
            Set.of("aimed", "map"), Set.of("seen", "glimpsed"), Set.of("slow", "rare"), Set.of("lit", "warm", "faint"));

    static final Component<Boolean> CALM = Component.of("calm", Codec.bool());
    static final Component<Boolean> THING = Component.of("thing", Codec.bool());
    static final Command<Integer> SAY = Command.of("say", NUMBER);
    static final Event<Integer> ECHO = Event.of("echo", NUMBER);

    @Override
    public void define(Rules rules) {
        rules.named("churn", "Churn").players(1, 12).teams("red", "blue").bytesPerTick(bytesPerTick);
        rules.life().joinsMidMatch();
        rules.announces(ECHO).to(Audience.OWNER);
        rules.onCommand(SAY, (world, player, number) -> player.emit(ECHO, number));
        rules.system("churn", Churn::churn).sends(Priority.HIGH, OPEN, ESSAY);
        Sender slow = rules.system("slow");
        slow.sends(Priority.LOW, SLOW);
        slow.sends(new Priority(7), RARE);
        rules.system("own", world -> {}).sends(Priority.MEDIUM, OWN).to(Audience.OWNER);
        rules.system("team", world -> {}).sends(Priority.LOW, TEAM).to(Audience.TEAM);
        rules.system("aimed", world -> {})
                .sends(Priority.MEDIUM, AIMED, MAP)
                .to(Audience.TARGETERS)
                .andSpectators();
        rules.system("near", world -> {}).sends(Priority.MEDIUM, NEAR).to(Audience.where(Churn::isNear));
        rules.system("seen")
                .sends(Priority.MEDIUM, SEEN, GLIMPSED)
                .to(Audience.where(Churn::isSeen))
                .andSpectators();
        Sender placed = rules.system("placed");
        placed.sends(Priority.HIGH, LIT, WARM)
                .to(Audience.within(SIGHT, AT).from(EYE))
                .andSpectators();
        placed.sends(Priority.LOW, FAINT).to(Audience.within(5, AT));
        rules.onJoin((world, player) -> player.set(SIGHT, 5));
    }

    /** Who may see what, written out apart from the engine. */
    static boolean mayBeSeen(String component, Entity entity, Player viewer, boolean spectator, World world) {
        Player owner =
                world.players().stream().filter(entity::isOwnedBy).findFirst().orElse(null);
        return entity.exists()
                && switch (component) {
                    case "open", "slow", "rare", "essay" -> true;
                    case "own" -> !spectator && entity.isOwnedBy(viewer);
                    case "team" -> !spectator && owner != null && owner.team() == viewer.team();
                    case "aimed", "map" ->
                        entity.isOwnedBy(viewer)
                                || viewer.target().filter(entity::isOwnedBy).isPresent();
                    case "near" -> !spectator && isNear(viewer, entity);
                    case "seen", "glimpsed" -> isSeen(viewer, entity);
                    case "lit", "warm" -> isWithin(viewer.get(SIGHT), viewer, EYE, entity);
                    case "faint" -> !spectator && isWithin(5, viewer, AT, entity);
                    default -> false;
                };
    }

    static List<Entity> everything(World world) {
        List<Entity> all = new ArrayList<>(world.players());
        all.addAll(world.with(THING));
        return all;
    }

    private static boolean isWithin(int distance, Player viewer, Component<Point> from, Entity entity) {
        if (entity.isOwnedBy(viewer)) return true;
        return viewer.has(from)
                && entity.has(AT)
                && viewer.get(from).squaredDistanceTo(entity.get(AT)) <= distance * distance;
    }

    private static boolean isNear(Player viewer, Entity entity) {
        return (entity.get(NEAR) + viewer.id()) % 3 == 0;
    }

    private static boolean isSeen(Player viewer, Entity entity) {
        return ((entity.has(SEEN) ? entity.get(SEEN) : 0) + viewer.id()) % 2 == 0;
    }

    private static void churn(World world) {
        if (world.has(CALM) || world.players().isEmpty()) return;
        RandomGenerator random = world.random();
        for (int i = 0; i < 12; i++) {
            Entity entity = any(everything(world), random);
            Player player = any(world.players(), random);
            switch (random.nextInt(24)) {
                case 0 -> (random.nextBoolean() ? world.spawn() : player.spawn()).set(THING, true);
                case 1 -> {
                    if (!(entity instanceof Player)) entity.despawn();
                }
                case 2 -> player.setTarget(random.nextInt(4) == 0 ? null : any(world.players(), random));
                case 3 -> player.setTeam(random.nextInt(2));
                case 4, 5 -> entity.remove(random.nextInt(4) == 0 ? MAP : any(NUMBERS, random));
                case 6, 7 -> {
                    Grid map = entity.has(MAP) ? entity.get(MAP) : Grid.of(10, 5, (x, y) -> x);
                    entity.set(MAP, map.with(random.nextInt(10), random.nextInt(5), random.nextInt(10)));
                }
                case 8 -> entity.set(ESSAY, "x".repeat(random.nextInt(1101)));
                case 9, 10, 11 -> entity.set(AT, new Point(random.nextInt(10), random.nextInt(10)));
                case 12 -> player.set(EYE, new Point(random.nextInt(10), random.nextInt(10)));
                case 13 -> player.set(SIGHT, random.nextInt(10));
                case 14 -> entity.remove(random.nextBoolean() ? AT : EYE);
                default -> entity.set(any(NUMBERS, random), random.nextInt(1_000_000));
            }
        }
    }

    private static <T> T any(List<T> choices, RandomGenerator random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
