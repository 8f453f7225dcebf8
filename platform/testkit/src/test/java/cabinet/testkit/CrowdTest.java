package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Priority;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Spectators cannot multiply a match's work. */
class CrowdTest {
    private static final Component<Integer> SPOT = Component.of("spot", Codec.range(0, 9));

    private int asked;
    private final TestMatch match = Games.match(rules -> {
        rules.onJoin((world, player) -> player.set(SPOT, 1));
        rules.system("spots")
                .sends(Priority.HIGH, SPOT)
                .to(Audience.where((viewer, entity) -> ++asked > 0 && entity.isOwnedBy(viewer)))
                .andSpectators();
    });
    private final TestClient ada = match.join("Ada");
    private final TestClient bob = match.join("Bob");
    private final List<TestClient> crowd =
            Stream.generate(match::watch).limit(80).toList();

    @Test
    void aPredicateIsAskedOfPlayersOnly() {
        match.start().step(20);
        asked = 0;
        match.step();

        assertThat(asked).isEqualTo(2 * 2);
        assertThat(crowd)
                .allMatch(spectator -> spectator.sees(ada.player(), SPOT).isPresent());
    }

    @Test
    void aCrowdThatTurnsAtOnceIsTurnedEightATick() {
        match.start().step(20);
        crowd.forEach(spectator -> spectator.follow(bob.player()));

        for (int tick = 1; tick <= 10; tick++) {
            match.step();
            assertThat(crowd)
                    .filteredOn(spectator -> spectator.sees(bob.player(), SPOT).isPresent())
                    .hasSize(8 * tick);
        }
        assertThat(crowd)
                .noneMatch(spectator -> spectator.sees(ada.player(), SPOT).isPresent());
    }
}
