package cabinet.breakout99;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.breakout99.Careers.Career;
import cabinet.breakout99.Careers.Look;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CareersTest {
    private final TestMatch match = TestMatch.of(new Breakout99(), 1);

    @Test
    void aWinUnlocksTheGoldenPaddle() {
        Table table = win();

        assertThat(table.player(0).saved(Careers.CAREER).wins()).isOne();
        assertThat(table.player(1).saved(Careers.CAREER).wins()).isZero();
        assertThat(table.clients.get(0).heard(Careers.UNLOCKED)).containsExactly(Look.GOLDEN);
    }

    @Test
    void aPlayerWhoHasTheirPlaceSeesHowFarTheNextPaddleIs() {
        match.withSaved("Ada", Careers.CAREER, new Career(300, 4, 0));
        TestClient ada = match.join("Ada");
        match.join("Bob");
        match.join("Cy");
        match.start().step(1);
        ada.player().set(Lives.LIVES, 0);
        match.step(15);

        assertThat(ada.sees(ada.player(), Careers.GOAL)).contains(new Careers.Goal(Look.NEON, 4, 10));
    }

    @Test
    void aPrivateRoomEarnsNothing() {
        match.inPrivateRoom();

        assertThat(win().player(0).saved(Careers.CAREER).wins()).isZero();
    }

    @Test
    void aPlayerGetsThePaddleThatTheyAskForOnlyIfTheyHaveEarnedIt() {
        match.withSaved("Ada", Careers.CAREER, new Career(300, 10, 0))
                .withSaved("Bob", Careers.CAREER, new Career(300, 10, 0));
        TestClient ada = match.join("Ada", Map.of("paddle", "striped"));
        TestClient bob = match.join("Bob", Map.of("paddle", "golden"));
        TestClient cy = match.join("Cy", Map.of("paddle", "golden"));
        match.start().step(15);

        assertThat(ada.sees(ada.player(), Careers.LOOK)).contains(Look.STRIPED);
        assertThat(bob.sees(bob.player(), Careers.LOOK)).contains(Look.NEON);
        assertThat(cy.sees(cy.player(), Careers.LOOK)).isEmpty();
    }

    private Table win() {
        Table table = new Table(match, 2);
        table.player(1).set(Lives.LIVES, 0);
        match.step(2);
        return table;
    }
}
