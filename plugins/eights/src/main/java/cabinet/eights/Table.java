package cabinet.eights;

import static cabinet.api.Codec.bool;
import static cabinet.api.Codec.choice;
import static cabinet.api.Codec.range;

import cabinet.api.Codec;
import cabinet.eights.Card.Suit;

/**
 * What lies face up.
 *
 * @param suit the suit to follow, which after an eight is the one its player named
 * @param owed how many cards the twos played in a row will cost whoever cannot add another
 */
record Table(Card top, Suit suit, int owed, boolean clockwise) {
    static final Codec<Table> CODEC = Codec.of(Table.class, Card.CODEC, choice(Suit.class), range(0, 255), bool());

    boolean takes(Card card) {
        if (owed > 0) return card.rank() == Card.DRAW_TWO;
        return card.rank() == Card.WILD || card.rank() == top.rank() || card.suit() == suit;
    }

    Table after(Card card, Suit named) {
        return new Table(
                card,
                card.rank() == Card.WILD ? named : card.suit(),
                card.rank() == Card.DRAW_TWO ? owed + 2 : 0,
                clockwise != (card.rank() == Card.REVERSE));
    }

    Table paid() {
        return new Table(top, suit, 0, clockwise);
    }
}
