package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Option;
import cabinet.client.Happening;
import cabinet.client.ReplicaEntity;
import cabinet.engine.Standing;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The bundled script game, played through clients alone. */
class SnowfortTest extends OnBothEngines {
    private static final Path SNOWFORT = Path.of("../../plugins/snowfort");
    private static final Option<Integer> CAPTURES = Option.of("captures", "", Codec.range(1, 9), 3);
    private static final int SIGHT = 900;

    @Test
    void botsPlayToAWinAndTheSeedRepeats() {
        try (TestMatch match = open(SNOWFORT, 3).option(CAPTURES, 1);
                TestMatch again = open(SNOWFORT, 3).option(CAPTURES, 1)) {
            assertThat(match.startWithBots().step(200).stateHash())
                    .isEqualTo(again.startWithBots().step(200).stateHash());
            match.stepUntil(match::hasEnded, 4 * 60 * 30);
            List<Standing> standings = match.standings();
            assertThat(standings).extracting(Standing::place).containsExactly(1, 1, 1, 1, 2, 2, 2, 2);
            assertThat(total(standings.subList(0, 4), "Captures"))
                    .isGreaterThan(total(standings.subList(4, 8), "Captures"));
            assertThat(total(standings, "Freezes")).isPositive();
        }
    }

    @Test
    void aLateJoinerReplacesABotAndSeesOnlyWhoIsNear() {
        try (TestMatch match = open(SNOWFORT, 1).startWithBots().step(100)) {
            TestClient ada = match.join("Ada");
            match.step(20);
            assertThat(match.world().players()).hasSize(8);
            assertThat(ada.replica().entity(0).orElseThrow().has("land")).isTrue();
            int others = 0;
            for (int tick = 0; tick < 500; tick++) {
                match.step();
                ReplicaEntity me = ada.replica().entity(ada.player().id()).orElseThrow();
                for (ReplicaEntity seen : ada.replica().with("at")) {
                    assertThat(Math.hypot(at(seen, "x") - at(me, "x"), at(seen, "y") - at(me, "y")))
                            .isLessThanOrEqualTo(SIGHT);
                    if (seen.id() != me.id()) others++;
                }
            }
            assertThat(others).isPositive();
            assertThat(ada.replica().with("blip")).hasSize(4);
        }
    }

    @Test
    void aLeaverDropsTheFlag() {
        try (TestMatch match = open(SNOWFORT, 1)) {
            TestClient ada = match.join("Ada");
            TestClient bob = match.join("Bob");
            // A bot stands in for Ada, and fetches the flag.
            match.startWithBots();
            ada.drop();
            match.stepUntil(() -> flagged(bob, ada).contains("taken"), 4 * 60 * 30);
            ada.leave();
            match.step(5);
            assertThat(flagged(bob, ada)).endsWith("dropped");
        }
    }

    @Test
    void aPlayerWalksUntilTheTreesAndThrowsWhereTheyAim() {
        try (TestMatch match = open(SNOWFORT, 1)) {
            TestClient ada = match.join("Ada");
            match.start();
            ada.session().controls().hold("walk", Optional.of(128));
            match.step(30);
            assertThat(at(ada.replica().entity(ada.player().id()).orElseThrow(), "x"))
                    .isBetween(130, 146);
            ada.session().controls().hold("aim", Optional.of(0));
            match.step(3);
            assertThat(ada.replica().with("snowball"))
                    .singleElement()
                    .satisfies(ball -> assertThat(((Map<?, ?>) ball.get("snowball")).get("dx"))
                            .isEqualTo(42));
        }
    }

    private static List<Object> flagged(TestClient witness, TestClient actor) {
        return witness.events().stream()
                .filter(event -> event.name().equals("flagged")
                        && event.entity() == actor.player().id())
                .map(Happening::value)
                .<Object>map(value -> ((Map<?, ?>) value).get("was"))
                .toList();
    }

    private static int at(ReplicaEntity entity, String axis) {
        return (Integer) ((Map<?, ?>) entity.get("at")).get(axis);
    }

    private static int total(List<Standing> standings, String statistic) {
        return standings.stream()
                .mapToInt(line -> line.statistics().get(statistic))
                .sum();
    }
}
