package cabinet.server.capacity;

import cabinet.wire.UserId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the host's game IDs and CPU are shared out among matches, and whether there is room for one more. */
record FairShares(List<Claim> claims) {
    /**
     * What one match takes.
     *
     * @param network that it counts against; null for an admin's
     * @param load 1 is all the CPU that matches may have
     */
    record Claim(String gameType, @Nullable String network, double load) {}

    /** What there is not enough of, for anyone or for the network that asks. */
    enum Shortage {
        GAME_IDS,
        CPU,
        SHARE
    }

    /** A network gets no more once it holds this many times what is left. So some is always left for the next. */
    private static final int TIMES_WHAT_IS_LEFT = 2;

    /** The most that one match counts against other games. Light threads get their turn ahead of a heavy one. */
    private static final double MATCH_AGAINST_OTHERS = 0.1;

    /** The most that all matches of a game type count against other games. */
    private static final double GAME_TYPE_AGAINST_OTHERS = 0.8;

    /** For a match that is yet to be opened. */
    Optional<Shortage> toOpen(Claim wanted) {
        int free = UserId.GAMES - claims.size();
        if (free == 0) return Optional.of(Shortage.GAME_IDS);
        if (isOverShare(ownedLike(wanted).claims.size(), free)) return Optional.of(Shortage.SHARE);
        return toStart(wanted);
    }

    /** For a match that has its game ID, and is not among the claims. */
    Optional<Shortage> toStart(Claim wanted) {
        double free = 1 - loadAgainst(wanted.gameType);
        if (free <= wanted.load) return Optional.of(Shortage.CPU);
        if (isOverShare(ownedLike(wanted).loadAgainst(wanted.gameType), free)) return Optional.of(Shortage.SHARE);
        return Optional.empty();
    }

    private static boolean isOverShare(double held, double free) {
        return held >= TIMES_WHAT_IS_LEFT * free;
    }

    private FairShares ownedLike(Claim wanted) {
        return new FairShares(claims.stream()
                .filter(claim -> wanted.network != null && wanted.network.equals(claim.network))
                .toList());
    }

    /** A game type bears its own cost in full, but a dear one cannot fill the host for the rest. */
    private double loadAgainst(String gameType) {
        double own = 0;
        Map<String, Double> others = new HashMap<>();
        for (Claim claim : claims) {
            if (claim.gameType.equals(gameType)) own += claim.load;
            else others.merge(claim.gameType, Math.min(claim.load, MATCH_AGAINST_OTHERS), Double::sum);
        }
        return own
                + others.values().stream()
                        .mapToDouble(load -> Math.min(load, GAME_TYPE_AGAINST_OTHERS))
                        .sum();
    }
}
