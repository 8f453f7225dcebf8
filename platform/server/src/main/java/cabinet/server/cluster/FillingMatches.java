package cabinet.server.cluster;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Where each game type's public match is filling. The board holds one opening for each: a node, and a permit for it
 * to open one match. Whoever finds it used up swaps in the next, and of many who try at once one wins.
 * A match that was left waiting, as when the board was emptied or away, is filled before another is opened.
 */
public final class FillingMatches {
    /** A node's leave to open one match. */
    public record Opening(String node, String permit) {
        public static Opening on(String node) {
            return new Opening(node, UUID.randomUUID().toString());
        }

        /** Good only for a match that is already waiting there. */
        static Opening withoutPermit(String node) {
            return new Opening(node, "");
        }

        static Opening parse(String text) {
            int space = text.indexOf(' ');
            return new Opening(text.substring(space + 1), text.substring(0, Math.max(0, space)));
        }

        String text() {
            return permit + " " + node;
        }
    }

    private record Waiting(String node, Set<String> gameTypes) {}

    private final Board board;
    private final Membership nodes;
    private final Supplier<List<Waiting>> waiting;

    /** The supplier gives the game types of which this node has a waiting match with room. */
    public FillingMatches(Board board, Membership nodes, Supplier<Set<String>> waitingHere) {
        this.board = board;
        this.nodes = nodes;
        this.waiting = nodes.share("waiting", Waiting.class, () -> new Waiting(nodes.id(), waitingHere.get()));
    }

    /** While the board is away, each node fills matches of its own. */
    public Opening current(String gameType) {
        try {
            if (nodes.isInTouch()) return Opening.parse(board.get(keyOf(gameType)));
        } catch (Board.Away e) {
            // As below.
        }
        return Opening.on(nodes.id());
    }

    /**
     * Moves on from an opening that gave no seat: to a waiting match on a node not yet tried, or else to the least
     * loaded node that is not refusing. Empty if none is left.
     */
    public Optional<Opening> after(Opening spent, String gameType, Set<String> tried, Set<String> refusing) {
        Opening current = current(gameType);
        if (!current.equals(spent) && !refusing.contains(current.node)) return Optional.of(current);
        nodes.tellNow();
        Optional<Opening> next = waiting.get().stream()
                .filter(there -> there.gameTypes.contains(gameType) && !tried.contains(there.node))
                .findFirst()
                .map(there -> Opening.withoutPermit(there.node))
                .or(() -> nodes.leastLoaded(refusing).map(node -> Opening.on(node.id())));
        try {
            return next.map(mine -> Opening.parse(board.swap(keyOf(gameType), current.text(), mine.text())));
        } catch (Board.Away e) {
            return next;
        }
    }

    private static String keyOf(String gameType) {
        return "open:" + gameType;
    }
}
