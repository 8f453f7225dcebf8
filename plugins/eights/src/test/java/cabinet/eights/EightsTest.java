package cabinet.eights;

import static cabinet.eights.Card.Suit.CLUBS;
import static cabinet.eights.Card.Suit.HEARTS;
import static cabinet.eights.Card.Suit.SPADES;
import static cabinet.eights.Eights.DRAW;
import static cabinet.eights.Eights.HAND;
import static cabinet.eights.Eights.HOLDS;
import static cabinet.eights.Eights.PLAY;
import static cabinet.eights.Eights.TABLE;
import static cabinet.eights.Eights.TURN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cabinet.api.World;
import cabinet.eights.Eights.Draw;
import cabinet.eights.Eights.Play;
import cabinet.engine.Standing;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EightsTest {
    private final TestMatch match = TestMatch.of(new Eights(), 1);
    private final TestClient ada = match.join("Ada");
    private final TestClient bob = match.join("Bob");
    private final TestClient cy = match.join("Cy");
    private final World world = match.start().world();

    @Test
    void onlyACardThatIsHeldAndFitsIsPlayedAndOnlyInTurn() {
        lay(new Card(5, HEARTS));
        give(ada, new Card(9, CLUBS), new Card(5, SPADES));
        give(bob, new Card(6, HEARTS));
        play(ada, new Card(9, CLUBS));
        play(ada, new Card(7, HEARTS));
        play(bob, new Card(6, HEARTS));
        assertThat(world.get(TABLE).top()).isEqualTo(new Card(5, HEARTS));
        play(ada, new Card(5, SPADES));
        assertThat(cy.sees(TABLE)).contains(new Table(new Card(5, SPADES), SPADES, 0, true));
        assertThat(turn()).isEqualTo("Bob");
    }

    @Test
    void aQueenSkipsAnAceReversesAndAnEightNamesTheSuit() {
        lay(new Card(5, HEARTS));
        give(ada, new Card(12, HEARTS), new Card(3, CLUBS));
        give(cy, new Card(1, HEARTS), new Card(4, CLUBS));
        give(bob, new Card(8, SPADES), new Card(5, CLUBS));
        play(ada, new Card(12, HEARTS));
        play(cy, new Card(1, HEARTS));
        bob.send(PLAY, new Play(new Card(8, SPADES), CLUBS));
        match.step();
        assertThat(world.get(TABLE)).isEqualTo(new Table(new Card(8, SPADES), CLUBS, 0, false));
        assertThat(turn()).isEqualTo("Ada");
    }

    @Test
    void twosAddUpUntilSomebodyDraws() {
        lay(new Card(5, HEARTS));
        give(ada, new Card(2, HEARTS), new Card(3, CLUBS));
        give(bob, new Card(2, CLUBS), new Card(4, CLUBS));
        play(ada, new Card(2, HEARTS));
        play(bob, new Card(2, CLUBS));
        cy.send(DRAW, new Draw());
        match.step();
        assertThat(ada.sees(cy.player(), HOLDS)).contains(7 + 4);
        assertThat(world.get(TABLE).owed()).isZero();
    }

    @Test
    void aSlowPlayerDrawsAndALeaverPassesTheTurnAndComesLast() {
        match.step(20 * Eights.TICKS_PER_SECOND);
        assertThat(ada.player().get(HAND)).hasSize(8);
        bob.leave();
        assertThat(turn()).isEqualTo("Cy");
        cy.leave();
        match.stepUntil(match::hasEnded, 30);
        assertThat(match.standings().get(0).name()).isEqualTo("Ada");
    }

    @Test
    void aWinnerWhoLeavesAtOnceHasStillWon() {
        lay(new Card(5, HEARTS));
        give(ada, new Card(6, HEARTS));
        play(ada, new Card(6, HEARTS));
        ada.leave();
        match.stepUntil(match::hasEnded, 30);
        assertThat(match.standings().get(0).name()).isEqualTo("Ada");
    }

    @Test
    void whoeverQuitsFirstComesLastWhateverTheirCardsEvenIfTheWinnerLeavesToo() {
        give(ada, new Card(1, HEARTS));
        give(bob, new Card(2, HEARTS));
        give(cy, new Card(8, HEARTS));
        ada.leave();
        bob.leave();
        cy.leave();
        match.stepUntil(match::hasEnded, 30);
        assertThat(match.standings())
                .extracting(Standing::name, Standing::place, Standing::dropped)
                .containsExactly(tuple("Cy", 1, false), tuple("Bob", 2, true), tuple("Ada", 3, true));
    }

    @Test
    void pointsRankTheLosersAndLeavingAfterTheLastCardChangesNothing() {
        lay(new Card(5, HEARTS));
        give(ada, new Card(6, HEARTS));
        give(bob, new Card(8, CLUBS));
        give(cy, new Card(13, CLUBS), new Card(12, CLUBS));
        play(ada, new Card(6, HEARTS));
        cy.leave();
        match.stepUntil(match::hasEnded, 30);
        assertThat(match.standings()).extracting(Standing::name).containsExactly("Ada", "Cy", "Bob");
        assertThat(match.standings()).noneMatch(Standing::dropped);
    }

    @Property(tries = 30)
    void botsFinishAGameWithoutLosingACard(@ForAll long seed) {
        TestMatch bots = TestMatch.of(new Eights(), seed).startWithBots();
        bots.stepUntil(bots::hasEnded, 10_000);
        World end = bots.world();
        List<Card> all = new ArrayList<>(Deck.joined(end.get(Deck.STOCK), end.get(Deck.DISCARDS)));
        all.add(end.get(TABLE).top());
        end.players().forEach(player -> all.addAll(player.get(HAND)));
        assertThat(all).containsExactlyInAnyOrderElementsOf(Card.PACK);
        Standing winner = bots.standings().get(0);
        assertThat(winner.statistics()).containsEntry("Cards left", 0);
    }

    private void lay(Card top) {
        world.set(TABLE, new Table(top, top.suit(), 0, true));
    }

    private static void give(TestClient client, Card... cards) {
        client.player().set(HAND, List.of(cards));
    }

    private void play(TestClient client, Card card) {
        client.send(PLAY, new Play(card, card.suit()));
        match.step();
    }

    private String turn() {
        return world.get(TURN).player().name();
    }
}
