package cabinet.server.saves;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** What one match knows of one person's row. Only the match's thread touches it. */
final class SaveHold {
    final String player;
    final ObjectNode unconfirmed = JsonNodeFactory.instance.objectNode();
    long revision;

    /** Counts the copies that the game has been given. An answer about an earlier one means nothing. */
    int copies;

    /** Whether the person has a connection, and the row should be in use. */
    boolean wanted;

    /** Whether the last answer left the row in use by this match, so that no other can have changed it. */
    boolean locked;

    /** Whether the game may see that connection. */
    boolean granted;

    /** Counts the times that {@link #wanted} has changed, for the same reason as {@link #copies}. */
    int wishes;

    SaveHold(String player, long revision) {
        this.player = player;
        this.revision = revision;
    }

    void confirm(ObjectNode stored) {
        stored.forEachEntry((field, value) -> {
            if (value.equals(unconfirmed.get(field))) unconfirmed.remove(field);
        });
    }

    void startOver(long newRevision) {
        copies++;
        revision = newRevision;
        unconfirmed.removeAll();
        locked = false;
    }
}
