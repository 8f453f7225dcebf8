package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Codec;
import cabinet.api.Component;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class StateHashTest {
    private static final Component<Double> SPEED = Component.of("speed", Codec.real(0, 1));

    @Test
    void timeSpentWaitingChangesNothing() {
        assertThat(hashAfter(match -> match.step(50))).isEqualTo(hashAfter(match -> {}));
    }

    @Test
    void itTellsApartWhatWouldLaterPlayDifferently() {
        List<Consumer<TestMatch>> differences = List.of(
                match -> {},
                match -> match.world().random().nextInt(),
                match -> match.world().after(5, world -> {}),
                match -> match.world().after(6, world -> {}),
                match -> match.world().set(SPEED, 0.5),
                match -> match.world().set(SPEED, Math.nextUp(0.5)),
                match -> match.world().spawn().despawn(),
                match -> match.join("Visitor").leave(),
                match -> match.world().players().get(0).markOut());

        assertThat(differences.stream().map(StateHashTest::hashAfter)).doesNotHaveDuplicates();
    }

    private static String hashAfter(Consumer<TestMatch> waiting) {
        TestMatch match = Games.match(rules -> {});
        match.join("Ada");
        waiting.accept(match);
        return match.start().step(2).stateHash();
    }
}
