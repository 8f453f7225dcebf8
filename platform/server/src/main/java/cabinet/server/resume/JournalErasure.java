package cabinet.server.resume;

import cabinet.server.journal.JournalRow;
import cabinet.server.journal.Journals;
import java.io.IOException;

/**
 * Deletes the journals that hold an erased player. A name cannot be taken out of one: it is input like any other, and
 * the game may have done anything with it.
 */
public record JournalErasure(Resumer resumer, Journals journals) {
    static final String CAUSE = "its journal was deleted, since one of its players was erased";

    /** A match that is being played goes on, but can no longer be resumed. One that sleeps is interrupted. */
    public void erase(String playerKey) throws IOException {
        journals.dropOpenWith(playerKey);
        for (JournalRow row : journals.withPlayer(playerKey)) {
            if (row.state() == JournalRow.State.CRASHED) journals.settle(row.matchId(), false);
            else if (row.node() == null) resumer.interrupt(row, CAUSE);
        }
    }
}
