package cabinet.server.cluster;

import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Where each game type's public match is filling. The board holds one opening for each: a node, and a permit for it
 * to open one match. Whoever finds it used up swaps in the next, and of many who try at once one wins.
 */
public final class Openings {
    /** A node's leave to open one match. */
    public record Opening(String node, String permit) {
        public static Opening on(String node) {
            return new Opening(node, UUID.randomUUID().toString());
        }

        static Opening parse(String text) {
            int space = text.indexOf(' ');
            return new Opening(text.substring(space + 1), text.substring(0, Math.max(0, space)));
        }

        String text() {
            return permit + " " + node;
        }
    }

    private final Board board;
    private final Nodes nodes;

    public Openings(Board board, Nodes nodes) {
        this.board = board;
        this.nodes = nodes;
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

    /** Moves on from an opening that gave no seat, to the least loaded node. Empty if none is left to try. */
    public Optional<Opening> after(Opening spent, String gameType, Set<String> refusing) {
        Opening current = current(gameType);
        if (!current.equals(spent) && !refusing.contains(current.node)) return Optional.of(current);
        nodes.tellNow();
        Optional<Opening> next = nodes.leastLoaded(refusing).map(node -> Opening.on(node.id()));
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
