package cabinet.breakout99;

import static cabinet.api.Codec.range;
import static java.util.Comparator.comparingInt;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Places and statistics. No two players ever share a place. */
final class Standings {
    /** @param bricks hits on bricks, whether they broke or not */
    record Tally(int knockOuts, int bricks, int bestCombo, int seconds) {
        Tally withKnockOut() {
            return new Tally(knockOuts + 1, bricks, bestCombo, seconds);
        }

        Tally withHit(int combo) {
            return new Tally(knockOuts, bricks + 1, Math.max(bestCombo, combo), seconds);
        }

        Tally withSecond() {
            return new Tally(knockOuts, bricks, bestCombo, seconds + 1);
        }
    }

    /** On a player who is out, and on the winner. */
    static final Component<Integer> PLACE = Component.of("place", range(1, Breakout99.MAX_PLAYERS));

    static final Component<Tally> TALLY = Component.of(
            "tally",
            Codec.of(Tally.class, range(0, Breakout99.MAX_PLAYERS), range(0, 999_999), range(0, 255), range(0, 9999)));

    private static final Component<Integer> LOT = Component.of("lot", range(0, Breakout99.MAX_PLAYERS));

    /** After the place comes the tie rule, for those who go out in one tick or are still in when a match is stopped. */
    static final Comparator<Player> BEST_FIRST = comparingInt((Player player) -> isIn(player) ? 0 : player.get(PLACE))
            .thenComparingInt(player -> -player.get(Lives.LIVES))
            .thenComparingInt(player -> -player.get(TALLY).knockOuts())
            .thenComparingInt(player -> -player.get(TALLY).bricks())
            .thenComparingInt(player -> player.get(LOT));

    private Standings() {}

    /** Puts the players in a random order, so that nothing depends on who joined first. */
    static List<Player> drawLots(World world) {
        List<Player> drawn = new ArrayList<>();
        for (Player player : world.players()) drawn.add(world.random().nextInt(drawn.size() + 1), player);
        for (int lot = 0; lot < drawn.size(); lot++)
            drawn.get(lot).set(LOT, lot).set(TALLY, new Tally(0, 0, 0, 0));
        return drawn;
    }

    static void keepTime(World world) {
        if (world.tick() % Ticks.SECOND != 0) return;
        for (Player player : world.players()) {
            if (isIn(player)) player.update(TALLY, Tally::withSecond);
        }
    }

    static boolean isIn(Player player) {
        return !player.has(PLACE);
    }

    static int countIn(World world) {
        return world.players().size() - world.with(PLACE).size();
    }
}
