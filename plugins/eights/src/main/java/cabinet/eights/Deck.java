package cabinet.eights;

import cabinet.api.Component;
import cabinet.api.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The face-down cards. No system sends them, so they never leave the host. */
final class Deck {
    static final Component<List<Card>> STOCK = Component.of("stock", Eights.CARDS);
    static final Component<List<Card>> DISCARDS = Component.of("discards", Eights.CARDS);

    private Deck() {}

    static void shuffle(World world) {
        world.set(STOCK, shuffled(world, Card.PACK)).set(DISCARDS, List.of());
    }

    /** Takes this many cards, or as many as the stock and the discards have between them. */
    static List<Card> take(World world, int count) {
        List<Card> stock = world.get(STOCK);
        if (stock.size() < count) {
            stock = joined(stock, shuffled(world, world.get(DISCARDS)));
            world.set(DISCARDS, List.of());
        }
        world.set(STOCK, stock.stream().skip(count).toList());
        return stock.stream().limit(count).toList();
    }

    static void discard(World world, List<Card> cards) {
        world.update(DISCARDS, discards -> joined(discards, cards));
    }

    static List<Card> joined(List<Card> first, List<Card> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static List<Card> shuffled(World world, List<Card> cards) {
        List<Card> shuffled = new ArrayList<>();
        for (Card card : cards) shuffled.add(world.random().nextInt(shuffled.size() + 1), card);
        return List.copyOf(shuffled);
    }
}
