package cabinet.server.cluster;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Where each game type's public match is filling. The store holds one opening for each: a node, and a permit for it to
 * open one match. Whoever finds it used up swaps in the next, and of many who try at once one wins. A match that was
 * left waiting, as when the store was emptied or away, is filled before another is opened.
 */
final class FillingMatches {
    /** Each try that fails means that others filled a match meanwhile. */
    private static final int MAX_TRIES = 1_000;

    private static final int REMEMBERED_PERMITS = 1024;

    /** What came of asking a node for a seat. */
    enum Attempt {
        ANSWERED,
        NO_ROOM,
        REFUSED
    }

    /** The node to ask for a seat, and its permit. In the store it is the two with a space between. */
    record Opening(String node, PermitId permit) {
        static Opening parse(String text) {
            String[] parts = text.split(" ", 2);
            return new Opening(parts[1], new PermitId(parts[0]));
        }

        String text() {
            return permit.text() + " " + node;
        }
    }

    private record Waiting(String node, Set<String> gameTypes) {}

    private final ClusterStore store;
    private final Membership membership;
    private final Supplier<List<Waiting>> waiting;

    /** The newest that have been shown to this node, oldest first. */
    private final Map<PermitId, Permit> permits = new LinkedHashMap<>();

    /** The supplier gives the game types of which this node has a waiting match with room. */
    FillingMatches(ClusterStore store, Membership membership, Supplier<Set<String>> waitingHere) {
        this.store = store;
        this.membership = membership;
        this.waiting =
                membership.share("waiting", Waiting.class, () -> new Waiting(membership.id(), waitingHere.get()));
    }

    /** The same object for every join that shows this ID. */
    synchronized Permit permit(PermitId id) {
        if (id.equals(PermitId.NONE)) return Permit.none();
        Permit permit = permits.computeIfAbsent(id, first -> Permit.fresh());
        if (permits.size() > REMEMBERED_PERMITS)
            permits.remove(permits.keySet().iterator().next());
        return permit;
    }

    /** Tries one opening after another. Returns false if they run out before one has answered. */
    boolean tryInTurn(String gameType, Function<Opening, Attempt> askForSeat) {
        Set<String> tried = new HashSet<>();
        Set<String> refusing = new HashSet<>();
        Optional<Opening> opening = current(gameType).or(() -> advance(gameType, Optional.empty(), tried, refusing));
        for (int tries = 0; opening.isPresent() && tries < MAX_TRIES; tries++) {
            Opening asked = opening.get();
            Attempt attempt = askForSeat.apply(asked);
            if (attempt == Attempt.ANSWERED) return true;
            tried.add(asked.node);
            if (attempt == Attempt.REFUSED) refusing.add(asked.node);
            Optional<Opening> current = current(gameType);
            // Another join may have moved on already.
            opening = current.filter(now -> !now.equals(asked) && !refusing.contains(now.node))
                    .or(() -> advance(gameType, current, tried, refusing));
        }
        return false;
    }

    /** Empty if the store has none. While the store is away, each node fills matches of its own. */
    private Optional<Opening> current(String gameType) {
        try {
            if (membership.isInTouch()) return store.get(keyOf(gameType)).map(Opening::parse);
        } catch (ClusterStore.Unreachable e) {
            // As below.
        }
        return Optional.of(new Opening(membership.id(), PermitId.draw()));
    }

    /**
     * Moves on: to a waiting match on a node not yet tried, or else to the least loaded node that is not refusing.
     * Empty if none is left.
     */
    private Optional<Opening> advance(
            String gameType, Optional<Opening> from, Set<String> tried, Set<String> refusing) {
        membership.announceNow();
        Optional<Opening> next = waiting.get().stream()
                .filter(there -> there.gameTypes.contains(gameType) && !tried.contains(there.node))
                .findFirst()
                .map(there -> new Opening(there.node, PermitId.NONE))
                .or(() -> membership.leastLoaded(refusing).map(node -> new Opening(node.id(), PermitId.draw())));
        try {
            return next.map(mine -> Opening.parse(
                    store.swap(keyOf(gameType), from.map(Opening::text).orElse(null), mine.text())));
        } catch (ClusterStore.Unreachable e) {
            return next;
        }
    }

    private static String keyOf(String gameType) {
        return "open:" + gameType;
    }
}
