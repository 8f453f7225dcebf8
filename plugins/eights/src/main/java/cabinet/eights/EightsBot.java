package cabinet.eights;

import static cabinet.eights.Eights.HAND;
import static cabinet.eights.Eights.TICKS_PER_SECOND;
import static java.util.Comparator.comparingLong;

import cabinet.api.Bot;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.eights.Card.Suit;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Keeps its eights for last, stays in its longest suit, and attacks a neighbour who is nearly out. */
final class EightsBot implements Bot {
    private static final int NEARLY_OUT = 2;

    private final RandomGenerator random;
    private int thinking = TICKS_PER_SECOND;

    EightsBot(RandomGenerator random) {
        this.random = random;
    }

    @Override
    public void play(World world, Player me, Controls controls) {
        if (!Eights.hasTurn(world, me) || --thinking > 0) return;
        // A slow game sleeps soon after the last person has gone, and by then the turn should be a person's again.
        thinking = (world.option(Eights.SLOW) ? TICKS_PER_SECOND / 3 : TICKS_PER_SECOND)
                + random.nextInt(TICKS_PER_SECOND / 2);
        List<Card> hand = me.get(HAND);
        boolean threatened = Eights.neighbour(world, me, 1).get(Eights.HOLDS) <= NEARLY_OUT;
        Suit longest = Arrays.stream(Suit.values())
                .max(comparingLong(suit -> length(hand, suit)))
                .orElseThrow();
        hand.stream()
                .filter(world.get(Eights.TABLE)::takes)
                .max(comparingLong(card -> appeal(card, hand, threatened)))
                .ifPresentOrElse(
                        card -> controls.send(Eights.PLAY, new Eights.Play(card, longest)),
                        () -> controls.send(Eights.DRAW, new Eights.Draw()));
    }

    private static long appeal(Card card, List<Card> hand, boolean threatened) {
        return switch (card.rank()) {
            case Card.WILD -> 0;
            case Card.DRAW_TWO, Card.SKIP, Card.REVERSE -> threatened ? Long.MAX_VALUE : 1;
            default -> 1 + length(hand, card.suit());
        };
    }

    private static long length(List<Card> hand, Suit suit) {
        return hand.stream()
                .filter(card -> card.suit() == suit && card.rank() != Card.WILD)
                .count();
    }
}
