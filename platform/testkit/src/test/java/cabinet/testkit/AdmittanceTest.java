package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Rules;
import cabinet.api.Saved;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AdmittanceTest {
    private static final Option<String> PASSWORD = Option.of("password", "Password", Codec.text(20), "");
    private static final Saved<Integer> STRIKES = Saved.of("strikes", Codec.range(0, 9), 0);
    private static final Command<Player> BOUNCE = Command.of("bounce", Codec.player());

    private final List<String> heard = new ArrayList<>();

    private void define(Rules rules) {
        rules.named("club", "Club")
                .players(1, 4)
                .roomOption(PASSWORD)
                .playerOption(PASSWORD)
                .saves(STRIKES);
        rules.life().joinsMidMatch().botsFillTo(3);
        rules.bots(random -> (world, me, controls) -> {});
        rules.refuses((world, newcomer) -> {
            if (!newcomer.option(PASSWORD).equals(world.option(PASSWORD))) return Optional.of("Wrong\npassword");
            if (newcomer.saved(STRIKES) > 2) return Optional.of("Out".repeat(100));
            if (newcomer.claims().containsKey("vandal")) world.spawn();
            return Optional.empty();
        });
        rules.refuses((world, newcomer) -> newcomer.earlier().map(earlier -> "Once is enough"));
        rules.onJoin((world, player) -> heard.add("+" + player.name() + player.claims()));
        rules.onLeave((world, player) -> heard.add("-" + player.name()));
        rules.onCommand(BOUNCE, (world, player, other) -> {
            other.dismiss("First");
            other.dismiss("Second");
        });
    }

    @Test
    void whoeverIsRefusedIsNeverAPlayerAndDisplacesNoBot() {
        try (TestMatch match =
                TestMatch.of(this::define, 1).option(PASSWORD, "sesame").withSaved("Cy", STRIKES, 3)) {
            Map<String, String> right = Map.of("password", "sesame");
            assertThat(match.join("Eve").turnedAway()).hasValue("Wrong password");
            assertThat(match.withClaims("Ada", Map.of("level", 3))
                            .join("Ada", right)
                            .turnedAway())
                    .isEmpty();
            match.startWithBots();
            assertThat(match.join("Cy", right).turnedAway().orElseThrow()).hasSize(200);
            match.step(2);

            assertThat(heard).containsExactly("+Ada{level=3}", "+Bot 1{}", "+Bot 2{}");
            assertThat(match.standings()).hasSize(3);
        }
    }

    @Test
    void aDismissedPersonLeavesBeforeTheNextTickAndABotStays() {
        try (TestMatch match = TestMatch.of(this::define, 1)) {
            TestClient ada = match.join("Ada");
            TestClient bob = match.join("Bob");
            match.startWithBots();
            ada.send(BOUNCE, bob.player()).send(BOUNCE, match.world().players().get(2));
            match.step(2);

            assertThat(bob.turnedAway()).hasValue("First");
            assertThat(heard).filteredOn(line -> line.startsWith("-")).containsExactly("-Bob");
            assertThat(match.join("Bob").turnedAway()).hasValue("Once is enough");
        }
    }

    @Test
    void aMatchClosesAndOpensAgain() {
        try (TestMatch match = TestMatch.of(this::define, 1).startWithBots()) {
            match.world().closeToNewcomers();
            assertThatThrownBy(() -> match.join("Ada")).hasMessageContaining("closed the match");
            match.world().openToNewcomers();
            assertThat(match.join("Ada").player().name()).isEqualTo("Ada");
        }
    }

    @Test
    void theRuleMayOnlyRead() {
        try (TestMatch match = TestMatch.of(this::define, 1).withClaims("Eve", Map.of("vandal", true))) {
            assertThatThrownBy(() -> match.join("Eve")).hasMessageContaining("may only read");
        }
    }
}
