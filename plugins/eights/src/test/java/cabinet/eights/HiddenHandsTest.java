package cabinet.eights;

import static cabinet.eights.Eights.HAND;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.testkit.Network;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** If two matches differ only in cards that a viewer may not see, every byte sent to that viewer must be the same. */
class HiddenHandsTest {
    private record Sent(List<String> owner, List<String> opponent, List<String> spectator) {}

    @Property(tries = 20)
    void noHiddenCardReachesAnotherPlayerOrASpectator(@ForAll long seed) {
        Sent dealt = play(seed, false);
        Sent swapped = play(seed, true);
        assertThat(swapped.opponent).isEqualTo(dealt.opponent);
        assertThat(swapped.spectator).isEqualTo(dealt.spectator);
        assertThat(swapped.owner).isNotEqualTo(dealt.owner);
    }

    /** Ada only draws, while Bob plays what he can, loses packets and rejoins, and a spectator follows Ada. */
    private static Sent play(long seed, boolean swap) {
        TestMatch match = TestMatch.of(new Eights(), seed).network(new Network(0.2, 0.1, 1, 2));
        TestClient ada = match.join("Ada");
        TestClient bob = match.join("Bob");
        TestClient spectator = match.watch();
        match.start();
        if (swap) {
            // Ada's hand changes places with the bottom of the stock, which nobody will reach.
            List<Card> stock = match.world().get(Deck.STOCK);
            int rest = stock.size() - 7;
            match.world()
                    .set(
                            Deck.STOCK,
                            Deck.joined(stock.subList(0, rest), ada.player().get(HAND)));
            ada.player().set(HAND, stock.subList(rest, stock.size()));
        }
        spectator.follow(ada.player());
        for (int round = 0; round < 6; round++) {
            ada.send(Eights.DRAW, new Eights.Draw());
            match.step(15);
            if (round == 3) bob.rejoin();
            for (Card card : bob.player().get(HAND)) bob.send(Eights.PLAY, new Eights.Play(card, card.suit()));
            bob.send(Eights.DRAW, new Eights.Draw());
            match.step(15);
        }
        ada.leave();
        match.stepUntil(match::hasEnded, 100).step(20);
        assertThat(bob.heard(Eights.DREW)).isNotEmpty();
        assertThat(bob.sees(bob.player(), HAND)).isPresent();
        return new Sent(hex(ada), hex(bob), hex(spectator));
    }

    private static List<String> hex(TestClient client) {
        return client.packets().stream().map(HexFormat.of()::formatHex).toList();
    }
}
