package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import org.junit.jupiter.api.Test;

class RewindTest extends OnBothEngines {
    @Test
    void aScriptIsToldWhereAPlayerSawOthers() {
        try (TestMatch match = defining("""
rules.components({ at: { x: c.range(0, 9999), y: c.range(0, 9) }, behind: c.real(0, 999) }).rewinds("at", 0.2);
rules.accepts("push", c.bool(), false);
rules.system("run", (world) => {
  for (const p of world.players) p.at = { x: 10 * world.tick, y: 0 };
  const [ada, bob] = world.players;
  ada.behind = bob.at.x - ada.saw(bob, "at").x;
  bob.behind = ada.at.x - ada.saw(ada, "at").x + Object.keys(ada.input).length;
}).sends(c.MEDIUM, "at", "behind");
""")) {
            TestClient ada = match.join("Ada");
            TestClient bob = match.join("Bob");
            match.start();
            ada.lagBy(2.5);
            match.step(30);
            assertThat(ada.player().get(match.component("behind"))).isEqualTo(45.0);
            assertThat(bob.player().get(match.component("behind"))).isEqualTo(1.0);
        }
    }
}
