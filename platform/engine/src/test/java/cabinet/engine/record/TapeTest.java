package cabinet.engine.record;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.World;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Game;
import cabinet.wire.Messages;
import cabinet.wire.WireReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The tape writes only changes of sight, and yet a reader knows at every tick who saw what. */
class TapeTest {
    record Cell(int x, int y) {}

    private static final Component<Cell> AT =
            Component.of("at", Codec.of(Cell.class, Codec.range(0, 19), Codec.range(0, 19)));
    private static final Component<Integer> NEAR = Component.of("near", Codec.range(0, 99));
    private static final Component<Integer> ODD = Component.of("odd", Codec.range(0, 99));
    /** The platform's own components come first. */
    private static final int NEAR_INDEX = 3;

    private static final int ODD_INDEX = 4;
    private static final int TICK_RATE = 4;

    private record Key(int entity, int component) {}

    private boolean still;
    private final List<Map<Key, Set<Integer>>> truth = new ArrayList<>();
    private final Map<Key, Set<Integer>> read = new HashMap<>();
    private int ticksRead;
    private int keyframesRead;
    private int lastPieceBytes;

    @Property(tries = 20)
    void piecesAndKeyframesSayWhoSawEachRecord(@ForAll long seed) {
        new TapeTest().playAndRead(seed);
    }

    private void playAndRead(long seed) {
        Match match = new Match(Game.define(this::define, path -> Optional.empty(), new Resources()), seed, () -> 0, 0);
        List<Runnable> pieces = new ArrayList<>();
        match.record((keyframe, from, to, bytes, length) -> {
            byte[] copy = Arrays.copyOf(bytes, length);
            pieces.add(() -> read(keyframe, WireReader.of(copy)));
        });
        Deque<Viewer> people = new ArrayDeque<>();
        match.start(Map.of(), false, Occasion.PUBLIC);
        for (int tick = 0; tick < 40 * TICK_RATE; tick++) {
            still = tick >= 38 * TICK_RATE;
            if (!still && tick % 7 == 0) people.add(match.admit(new Entrant("Ada", Map.of())));
            if (!still && tick % 11 == 10) people.remove().leave();
            match.step();
            truth.add(whoSees(match.world()));
        }

        pieces.forEach(Runnable::run);

        assertThat(ticksRead).isEqualTo(truth.size());
        assertThat(keyframesRead).isEqualTo(3);
        assertThat(lastPieceBytes).as("a second in which nothing moves").isEqualTo(2 * TICK_RATE);
    }

    private void define(Rules rules) {
        rules.named("test", "Test")
                .players(1, 20)
                .ticksPerSecond(TICK_RATE)
                .life()
                .joinsMidMatch();
        rules.system("stir", this::stir).sends(Priority.HIGH, NEAR).to(Audience.within(6, AT));
        rules.system("odd").sends(Priority.HIGH, ODD).to(Audience.where(TapeTest::isOdd));
    }

    private void stir(World world) {
        if (still) return;
        RandomGenerator random = world.random();
        Supplier<Cell> anywhere = () -> new Cell(random.nextInt(20), random.nextInt(20));
        world.spawn(AT.is(anywhere.get()), NEAR.is(0));
        world.players().get(random.nextInt(world.players().size())).set(AT, anywhere.get());
        for (int i = 0; i < 4; i++) {
            Entity entity = world.with(AT).get(random.nextInt(world.with(AT).size()));
            Component<Integer> component = random.nextBoolean() ? NEAR : ODD;
            switch (random.nextInt(4)) {
                case 0 -> entity.set(AT, anywhere.get());
                case 1 -> entity.remove(component);
                default -> entity.set(component, random.nextInt(100));
            }
        }
    }

    private static boolean isOdd(Player player, Entity entity) {
        return (player.id() + entity.get(ODD)) % 2 == 1;
    }

    private static boolean isNear(Player player, Entity entity) {
        return player.has(AT)
                && Math.hypot(player.get(AT).x - entity.get(AT).x, player.get(AT).y - entity.get(AT).y) <= 6;
    }

    private static Map<Key, Set<Integer>> whoSees(World world) {
        Map<Key, Set<Integer>> seen = new HashMap<>();
        for (Player player : world.players()) {
            for (Entity entity : world.with(NEAR)) {
                if (isNear(player, entity))
                    seen.computeIfAbsent(new Key(entity.id(), NEAR_INDEX), key -> new HashSet<>())
                            .add(player.id());
            }
            for (Entity entity : world.with(ODD)) {
                if (isOdd(player, entity))
                    seen.computeIfAbsent(new Key(entity.id(), ODD_INDEX), key -> new HashSet<>())
                            .add(player.id());
            }
        }
        return seen;
    }

    private void read(boolean keyframe, WireReader entries) {
        lastPieceBytes = entries.remaining();
        if (keyframe) read.clear();
        while (entries.remaining() > 0) {
            int head = entries.varint();
            WireReader body = WireReader.of(entries.bytes(entries.varint()));
            switch (head % Tape.KINDS) {
                case Tape.TICK -> assertThat(read).isEqualTo(truth.get(ticksRead++));
                case Tape.GONE ->
                    read.remove(new Key(Messages.Subject.read(body).entity(), head / Tape.KINDS));
                case Tape.SEEN_BY -> readAudience(new Key(body.varint(), head / Tape.KINDS), body);
                default -> {}
            }
        }
        if (keyframe && keyframesRead++ > 0) assertThat(read).isEqualTo(truth.get(ticksRead - 1));
    }

    private void readAudience(Key key, WireReader players) {
        read.remove(key);
        while (players.remaining() > 0)
            read.computeIfAbsent(key, none -> new HashSet<>()).add(players.varint());
    }
}
