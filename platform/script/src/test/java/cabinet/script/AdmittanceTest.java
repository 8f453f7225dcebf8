package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdmittanceTest extends OnBothEngines {
    @Test
    void aScriptIsToldAllAboutANewcomer() {
        try (TestMatch match = defining("""
rules.saves("coins", c.range(0, 9), 0).playerOption("hat", "Hat", c.bool(), false).life.joinsMidMatch();
rules.onJoin((world, p) => p.claims.rude && p.dismiss("Manners, " + p.name + " \uD83C\uDFA9"));
rules.refuses((world, n) => (n.name === "Eve" || n.earlier) &&
    JSON.stringify([n.identity, n.claims, n.option.hat, n.saved.coins, n.earlier?.name, world.isPrivate, world.players.length]));
""")) {
            match.inPrivateRoom()
                    .withSaved("Eve", match.savedField("coins"), 4)
                    .withClaims("Eve", Map.of("teams", List.of("é")));
            TestClient bob = match.withClaims("Bob", Map.of("rude", true)).join("Bob");
            assertThat(match.join("Eve", Map.of("hat", true)).turnedAway())
                    .hasValue("[\"Eve\",{\"teams\":[\"é\"]},true,4,null,true,1]");

            match.start().step();
            assertThat(bob.turnedAway()).hasValue("Manners, Bob \uD83C\uDFA9");
            assertThat(match.join("Bob").turnedAway()).hasValue("[\"Bob\",{\"rude\":true},false,0,\"Bob\",true,0]");
        }
    }

    @Test
    void aRuleThatAnswersTrueIsToldToGiveAReason() {
        try (TestMatch match = defining("rules.refuses(() => null).refuses(() => true).refuses(() => null);")) {
            assertThatThrownBy(() -> match.join("Ada")).hasMessageContaining("takes a string, not true");
        }
    }

    @Test
    void aComponentKeepsANameThatTheApiNowHasToo() {
        try (TestMatch match = defining("""
rules.components({ claims: c.range(0, 9), dismiss: c.bool() });
rules.onJoin((world, p) => p.set({ claims: 2, dismiss: true }).claims === 2 && world.closeToNewcomers());
""")) {
            match.join("Ada");
            assertThat(match.start().isClosedToNewcomers()).isTrue();
        }
    }
}
