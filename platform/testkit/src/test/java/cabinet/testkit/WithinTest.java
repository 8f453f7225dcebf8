package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Sight by distance. That it is right under every change is part of {@link ConvergenceTest}. */
class WithinTest {
    private static final Component<Point> AT = Component.of("at", Point.CODEC);
    private static final Component<Integer> GLOW = Component.of("glow", Codec.range(0, 65_535));
    private static final Component<Integer> SIGHT = Component.of("sight", Codec.range(0, 999));

    /** Counts how often its position is read. */
    record Counted(int x, int y) {
        static final AtomicInteger READS = new AtomicInteger();

        @Override
        public int x() {
            READS.incrementAndGet();
            return x;
        }
    }

    @Test
    void whatStandsStillIsNotReadAgainHoweverPlayersAndBotsMove() {
        Component<Counted> pellet =
                Component.of("pellet", Codec.of(Counted.class, Codec.range(0, 9999), Codec.range(0, 9)));
        List<Integer> found = new ArrayList<>();
        TestMatch match = Games.match(rules -> {
            rules.life().botsFillTo(2);
            rules.bots(random ->
                    (world, me, controls) -> found.add(world.with(pellet).size()));
            rules.onStart(world -> IntStream.range(0, 10_000).forEach(x -> world.spawn(pellet.is(new Counted(x, 0)))));
            rules.system(
                            "walk",
                            world -> world.players().forEach(player -> player.set(AT, new Point(10 * world.tick(), 0))))
                    .sends(Priority.HIGH, pellet)
                    .to(Audience.within(2, pellet).from(AT));
        });
        TestClient ada = match.join("Ada");
        match.startWithBots().step(2);
        Counted.READS.set(0);

        match.step(10);

        assertThat(ada.replica().with("pellet")).hasSize(5);
        assertThat(found.subList(2, 12)).containsOnly(5);
        // The bot's own test of the five that the index offers it.
        assertThat(Counted.READS).hasValue(10 * 5);
    }

    @Test
    void aBotFindsWhatItsPlayerIsSentInTheUsualOrder() {
        List<List<Entity>> found = new ArrayList<>();
        TestMatch match = Games.match(rules -> {
            rules.life().botsFillTo(1);
            rules.bots(random -> (world, me, controls) -> {
                found.add(world.with(GLOW));
                found.add(world.near(0, 0, 99, AT));
            });
            rules.system("glow").sends(Priority.HIGH, GLOW, AT).to(Audience.within(2, AT));
        });
        World world = match.startWithBots().world();
        Player bot = world.players().get(0).set(AT, new Point(0, 0));
        Entity own = bot.spawn(GLOW.is(1), AT.is(new Point(50, 0)));
        List<Entity> row = IntStream.range(0, 60)
                .mapToObj(i -> world.spawn(GLOW.is(1), AT.is(new Point(60 - i, 0))))
                .toList();

        match.step();

        assertThat(found)
                .containsExactly(List.of(own, row.get(58), row.get(59)), List.of(bot, row.get(59), row.get(58), own));
    }

    @Test
    void underAShortBudgetWhatIsNearArrivesFirst() {
        TestMatch match = row(world -> {});
        TestClient ada = match.join("Ada");
        match.start();
        for (int tick = 0; tick < 10; tick++) {
            match.step();
            List<Boolean> arrived = byDistance(match).stream()
                    .map(entity -> ada.sees(entity, GLOW).isPresent())
                    .toList();
            assertThat(arrived).isSortedAccordingTo(Comparator.reverseOrder());
        }
        assertThat(ada.replica().with("glow")).hasSizeBetween(20, 99);
    }

    @Test
    void underAShortBudgetWhatIsNearIsSentMoreOftenAndNothingStarves() {
        TestMatch match = row(world -> {
            world.set(SIGHT, world.tick());
            world.with(GLOW).forEach(entity -> entity.set(GLOW, world.tick()));
        });
        TestClient ada = match.join("Ada");
        match.start();
        Map<Entity, Set<Integer>> values = new HashMap<>();
        Set<Integer> others = new HashSet<>();
        for (int tick = 0; tick < 600; tick++) {
            match.step();
            ada.sees(SIGHT).ifPresent(others::add);
            for (Entity entity : match.world().with(GLOW)) {
                ada.sees(entity, GLOW).ifPresent(values.computeIfAbsent(entity, key -> new HashSet<>())::add);
            }
        }
        List<Integer> updates = byDistance(match).stream()
                .map(entity -> values.get(entity).size())
                .toList();
        assertThat(updates).allSatisfy(count -> assertThat(count).isGreaterThan(10));
        assertThat(updates.get(0)).isGreaterThan(4 * updates.get(99));
        assertThat(others).hasSizeGreaterThan(updates.get(0) / 2);
    }

    @Test
    void aPlayerWithAPositionButNoSightIsAnError() {
        TestMatch match = Games.match(rules -> {
            rules.onJoin((world, player) -> player.set(AT, new Point(0, 0)));
            rules.system("at").sends(Priority.HIGH, AT).to(Audience.within(SIGHT, AT));
        });
        match.join("Ada");
        assertThatThrownBy(match.start()::step).hasMessageStartingWith("player 1 has \"at\" but no \"sight\"");
    }

    @Test
    void aPositionThatIsChangedInPlaceIsFollowed() {
        Component<int[]> cell = Component.of("cell", Codec.range(0, 99).map(x -> new int[] {x}, array -> array[0]));
        int[] theirs = {50};
        assertFollowed(cell, array -> array[0], new int[] {0}, theirs, () -> theirs[0] = 3);
    }

    @Test
    void aPositionThatDependsOnSomethingElseIsFollowed() {
        AtomicInteger scale = new AtomicInteger(50);
        assertFollowed(SIGHT, step -> step * scale.get(), 0, 1, () -> scale.set(3));
    }

    @Test
    void aPositionThatIsAnotherEntitysIsFollowed() {
        Component<Entity> carrier = Component.of("carrier", Codec.entity());
        TestMatch match = measuredBy(carrier, entity -> entity.get(AT).x());
        TestClient ada = match.join("Ada");
        World world = match.world();
        Entity horse = world.spawn(AT.is(new Point(50, 0)));
        ada.player().set(carrier, world.spawn(AT.is(new Point(0, 0))));
        assertComesIntoSight(
                match, ada, world.spawn(GLOW.is(1), carrier.is(horse)), () -> horse.set(AT, new Point(3, 0)));
    }

    private static <T> void assertFollowed(
            Component<T> position, ToDoubleFunction<T> x, T mine, T theirs, Runnable approach) {
        TestMatch match = measuredBy(position, x);
        TestClient ada = match.join("Ada");
        ada.player().set(position, mine);
        assertComesIntoSight(match, ada, match.world().spawn(GLOW.is(1), position.is(theirs)), approach);
    }

    private static <T> TestMatch measuredBy(Component<T> position, ToDoubleFunction<T> x) {
        return Games.match(rules ->
                rules.system("glow").sends(Priority.HIGH, GLOW).to(Audience.within(5, position, x, value -> 0)));
    }

    private static void assertComesIntoSight(TestMatch match, TestClient client, Entity entity, Runnable approach) {
        match.start().step(2);
        assertThat(client.sees(entity, GLOW)).isEmpty();
        approach.run();
        match.step();
        assertThat(client.sees(entity, GLOW)).contains(1);
    }

    /** A hundred entities in a row before the player, spawned in no order, of which a tick can send a few. */
    private static TestMatch row(Consumer<World> step) {
        return Games.match(rules -> {
            rules.bytesPerTick(40).onJoin((world, player) -> {
                player.set(AT, new Point(0, 0));
                for (int i = 0; i < 100; i++) world.spawn(GLOW.is(0), AT.is(new Point(1 + 37 * i % 100, 0)));
            });
            rules.system("glow", step).sends(Priority.HIGH, GLOW).to(Audience.within(100, AT));
            rules.system("other").sends(Priority.HIGH, SIGHT);
        });
    }

    private static List<Entity> byDistance(TestMatch match) {
        return match.world().near(0, 0, 100, AT, GLOW);
    }
}
