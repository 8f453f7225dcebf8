package cabinet.engine.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.GameType;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Resources;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Game;
import cabinet.wire.Outcome;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CrashTest {
    private static final Component<String> DIARY = Component.of("diary", Codec.text(10));

    @Test
    void aTickThatFailsHalfPublishedLeaksNothingWithTheResult() {
        Match match =
                new Match(Game.define(CrashTest::define, path -> Optional.empty(), new Resources()), 1, () -> 0, 0);
        Viewer spy = match.admit(new Entrant("Spy", Map.of()));
        match.admit(new Entrant("Ada", Map.of()));
        spy.connect();
        match.start(Map.of(), false, Occasion.PUBLIC);
        Player spying = match.world().players().get(0);
        Player ada = match.world().players().get(1).set(DIARY, "open");
        spying.setTarget(ada);
        match.step();
        assertThat(sentTo(spy)).contains("open");

        spying.setTarget(null);
        ada.set(DIARY, "secret");
        spying.set(DIARY, "far too long to send");
        assertThatThrownBy(match::step).hasMessageContaining("diary");
        match.end();
        match.announce(Outcome.CRASHED, match.unranked());

        assertThat(sentTo(spy)).doesNotContain("secret").hasSizeGreaterThan(7);
    }

    @Test
    void noPredicateIsAskedAfterASystemHasFailed() {
        boolean[] broken = {false};
        GameType type = rules -> rules.named("test", "Test")
                .players(1, 2)
                .system("diary", world -> {
                    if (broken[0]) throw new IllegalStateException("the system");
                })
                .sends(Priority.LOW, DIARY)
                .to(Audience.where((player, entity) -> {
                    if (broken[0]) throw new IllegalStateException("the predicate");
                    return true;
                }));
        Match match = new Match(Game.define(type, path -> Optional.empty(), new Resources()), 1, () -> 0, 0);
        Viewer ada = match.admit(new Entrant("Ada", Map.of()));
        ada.connect();
        match.start(Map.of(), false, Occasion.PUBLIC);
        match.world().players().get(0).set(DIARY, "unsent");
        for (int tick = 0; tick < 20; tick++) match.step();

        broken[0] = true;
        assertThatThrownBy(match::step).hasMessage("the system");
        match.end();
        match.announce(Outcome.CRASHED, match.unranked());

        assertThat(sentTo(ada)).doesNotContain("unsent").hasSizeGreaterThan(7);
    }

    private static void define(Rules rules) {
        rules.named("test", "Test").players(1, 2);
        rules.system("diary").sends(Priority.HIGH, DIARY).to(Audience.TARGETERS);
    }

    private static String sentTo(Viewer viewer) {
        StringBuilder sent = new StringBuilder();
        viewer.send((bytes, length) -> sent.append(new String(bytes, 0, length, StandardCharsets.ISO_8859_1)));
        return sent.toString();
    }
}
