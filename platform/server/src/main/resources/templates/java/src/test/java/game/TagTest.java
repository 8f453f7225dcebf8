package game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import game.Tag.Point;
import game.Tag.Steer;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TagTest {
    final TestMatch match = TestMatch.of(new Tag(), 1);
    final TestClient ada = match.join("Ada");
    final TestClient bob = match.join("Bob");

    @Test
    void whoeverIsCaughtBecomesIt() {
        match.start();
        ada.player().set(Tag.AT, new Point(100, 100));
        bob.player().set(Tag.AT, new Point(160, 100));
        ada.hold(Tag.STEER, new Steer(1, 0));
        match.step(4);
        assertEquals(Optional.of(ada.player()), bob.sees(Tag.IT));
        match.step();
        assertEquals(Optional.of(bob.player()), bob.sees(Tag.IT));
    }
}
