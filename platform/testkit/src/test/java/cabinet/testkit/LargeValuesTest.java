package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.testseed.TestSeed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LargeValuesTest {
    private static final Codec<List<Integer>> NUMBERS = Codec.list(50_000, Codec.range(0, 65_535));
    private static final Component<List<Integer>> LOG = Component.of("log", NUMBERS);
    private static final Component<Integer> CLOCK = Component.of("clock", Codec.range(0, 65_535));
    private static final Command<List<Integer>> POST = Command.of("post", NUMBERS);
    private static final Command<Integer> PING = Command.of("ping", Codec.range(0, 999));
    private static final Event<List<Integer>> POSTED = Event.of("posted", NUMBERS);
    private static final Event<Integer> PONG = Event.of("pong", Codec.range(0, 999));

    private final SplittableRandom random = new SplittableRandom(TestSeed.VALUE);

    private static void define(Rules rules) {
        rules.named("board", "Board").players(1, 4).life().joinsMidMatch();
        rules.announces(POSTED);
        rules.announces(PONG);
        rules.onCommand(POST, (world, player, numbers) -> world.emit(POSTED, numbers));
        rules.onCommand(PING, (world, player, number) -> world.emit(PONG, number));
        rules.system("clock", world -> world.set(CLOCK, world.tick())).sends(Priority.HIGH, CLOCK, LOG);
    }

    @Test
    void largeValuesHoldUpNothingSmall() {
        try (TestMatch match = TestMatch.of(LargeValuesTest::define, 1)) {
            TestClient ada = match.join("Ada");
            match.start().step();
            List<Integer> all = numbers(50_000);
            match.world().set(LOG, all).emit(POSTED, all);
            ada.send(POST, all);

            for (int ping = 0; ping < 20; ping++) {
                ada.send(PING, ping);
                match.step();
                assertThat(ada.heard(PONG)).endsWith(ping);
                assertThat(ada.sees(CLOCK)).hasValue(match.world().tick());
            }
            assertThat(ada.sees(LOG)).isEmpty();
            match.stepUntil(() -> ada.heard(POSTED).size() == 2, 200);
            assertThat(ada.sees(LOG)).hasValue(all);
            assertThat(ada.heard(POSTED)).containsExactly(all, all);
            assertThat(ada.packets()).allMatch(packet -> packet.length <= 1200);
        }
    }

    @Test
    void addingToALongListSendsOnlyItsEnd() {
        try (TestMatch match = TestMatch.of(LargeValuesTest::define, 1)) {
            TestClient ada = match.join("Ada");
            List<Integer> all = numbers(33_000);
            match.start().world().set(LOG, all.subList(0, 32_000));
            match.step(60);
            int before = ada.packets().size();

            for (int length = 32_010; length <= 33_000; length += 10) {
                match.world().set(LOG, List.copyOf(all.subList(0, length)));
                match.step();
                assertThat(ada.sees(LOG).orElseThrow()).hasSize(length);
            }
            assertThat(ada.packets().subList(before, ada.packets().size()))
                    .hasSize(100)
                    .allMatch(packet -> packet.length < 350);
        }
    }

    @Test
    void overABadLinkEachArrivesOnceInOrderAndNoValueIsEverTorn() {
        try (TestMatch match = TestMatch.of(LargeValuesTest::define, TestSeed.VALUE)) {
            TestClient ada = match.join("Ada");
            TestClient bob = match.join("Bob");
            match.network(new Network(0.1, 0.05, 2, 1)).start().step(10);
            List<List<Integer>> posted = new ArrayList<>();
            Set<List<Integer>> held = new HashSet<>();
            for (int tick = 0; tick < 600; tick++) {
                List<Integer> value = numbers(random.nextBoolean() ? random.nextInt(4) : random.nextInt(4000));
                switch (random.nextInt(60)) {
                    case 0, 1 -> {
                        posted.add(value);
                        ada.send(POST, value);
                    }
                    case 2, 3, 4 -> {
                        held.add(value);
                        match.world().set(LOG, value);
                    }
                    case 5 -> match.world().remove(LOG);
                    case 6 -> (random.nextBoolean() ? ada : bob).rejoin();
                    default -> match.step();
                }
                bob.sees(LOG).ifPresent(seen -> assertThat(held.contains(seen)).isTrue());
            }
            match.stepUntil(() -> bob.heard(POSTED).size() >= posted.size(), 5000)
                    .step(100);

            assertThat(bob.heard(POSTED)).isEqualTo(posted);
            assertThat(bob.sees(LOG).orElse(null))
                    .isEqualTo(match.world().has(LOG) ? match.world().get(LOG) : null);
        }
    }

    private List<Integer> numbers(int count) {
        return random.ints(count, 0, 65_536).boxed().toList();
    }
}
