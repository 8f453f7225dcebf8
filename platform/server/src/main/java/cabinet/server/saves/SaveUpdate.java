package cabinet.server.saves;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * What a match has to say of one person's saved data. Saying it twice changes nothing.
 *
 * @param tick of the game. Once a match has the row, its own later updates need no revision.
 * @param revision of the row that the match's copy was made from
 * @param changes the fields that are not known to be stored
 * @param inUse whether the person is connected, and so no other match may have the data
 */
record SaveUpdate(
        String player, String gameType, String matchId, int tick, long revision, ObjectNode changes, boolean inUse) {
    /** For a match that has been resumed. No row has it. */
    static final long UNKNOWN_REVISION = -1;

    /** What came of an update, and the row as it then was. */
    record Answer(Verdict verdict, StoredData row) {}

    enum Verdict {
        STORED,
        /** Somebody else has written since the copy was made. */
        STALE,
        /** The person is connected to another match. */
        IN_USE
    }

    /** A later update with the same key says all that an earlier one does. */
    String key() {
        return player + " " + matchId;
    }

    SaveUpdate released() {
        return new SaveUpdate(player, gameType, matchId, tick, revision, changes, false);
    }
}
