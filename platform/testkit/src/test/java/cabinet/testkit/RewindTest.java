package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.GameType;
import cabinet.api.Player;
import cabinet.api.Priority;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RewindTest {
    private record At(int x, int y) {}

    private static final Component<At> AT =
            Component.of("at", Codec.of(At.class, Codec.range(0, 60_000), Codec.range(0, 9)));

    private final List<Double> behind = new ArrayList<>();
    private final List<Double> ownBehind = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"1, 0, 0", "1, 2.5, 2.5", "1, 6, 6", "3, 2, 4"})
    void theRulesAreToldWhereAPlayerSawOthers(int everyTicks, double lag, double ticksBehind) {
        try (TestMatch match = TestMatch.of(race(everyTicks), 1)) {
            TestClient ada = match.join("Ada");
            match.join("Bob");
            match.start();
            ada.lagBy(lag);
            match.step(30);
            assertThat(behind).endsWith(10 * ticksBehind);
            assertThat(ownBehind).containsOnly(0.0);
        }
    }

    @Test
    void noClaimGoesPastTheBound() {
        try (TestMatch match = TestMatch.of(race(1), 1)) {
            TestClient ada = match.join("Ada");
            match.join("Bob");
            assertThatThrownBy(() -> ada.session().controls().hold("~lag", 49)).hasMessageContaining("48");
            match.start();
            ada.lagBy(100);
            match.step(30);
            assertThat(behind).endsWith(60.0);
        }
    }

    private GameType race(int everyTicks) {
        return rules -> {
            rules.named("race", "Race").players(1, 2).rewinds(AT, Duration.ofMillis(200));
            rules.system("run", world -> {
                        world.players().forEach(player -> player.set(AT, new At(10 * world.tick(), 0)));
                        Player first = world.players().get(0);
                        behind.add(10 * world.tick()
                                - first.saw(world.players().get(1), AT)
                                        .orElseThrow()
                                        .x());
                        ownBehind.add(10 * world.tick()
                                - first.saw(first, AT).orElseThrow().x());
                    })
                    .sends(new Priority(everyTicks), AT);
        };
    }
}
