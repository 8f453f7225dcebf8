package cabinet.eights;

import static cabinet.api.Codec.choice;
import static cabinet.api.Codec.range;

import cabinet.api.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A playing card, with a rank from 1 (ace) to 13 (king). */
record Card(int rank, Suit suit) {
    enum Suit {
        SPADES,
        HEARTS,
        CLUBS,
        DIAMONDS
    }

    static final int REVERSE = 1;
    static final int DRAW_TWO = 2;
    static final int WILD = 8;
    static final int SKIP = 12;

    static final Codec<Card> CODEC = Codec.of(Card.class, range(1, 13), choice(Suit.class));
    static final List<Card> PACK = Arrays.stream(Suit.values())
            .flatMap(suit -> IntStream.rangeClosed(1, 13).mapToObj(rank -> new Card(rank, suit)))
            .toList();

    /** What it costs to be left holding this card. */
    int points() {
        return rank == WILD ? 50 : Math.min(rank, 10);
    }
}
