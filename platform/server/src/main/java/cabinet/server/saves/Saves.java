package cabinet.server.saves;

import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.SavedField;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.NodeLease;
import cabinet.wire.JoinError;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** Everybody's saved data. Only {@link #open} is for a match's thread, since the rest may wait for the database. */
public final class Saves implements MatchSaves.Source, AutoCloseable {
    /** A little longer than it takes a match to notice that a client has vanished. */
    private static final Duration WAIT_FOR_ANOTHER_MATCH = Duration.ofMillis(3500);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);
    private static final int MAX_WAITING = 32;

    private final SaveRows rows;
    private final SaveWriter writer;
    private final NodeLease lease;
    private final Semaphore waiting = new Semaphore(MAX_WAITING);

    public Saves(Database database, DataFolder folder, NodeLease lease) throws IOException {
        this.lease = lease;
        this.rows = new SaveRows(database, lease.node());
        this.writer = new SaveWriter(database, rows, folder);
    }

    @Override
    public MatchSaves open(String matchId, GameInfo game, MatchSaves.Journalling journal) {
        return new MatchSaves(matchId, game, journal, writer);
    }

    /**
     * Reads a person's data for a seat. Somebody who has just left one match may still be in it for a moment, so this waits
     * briefly while the data is in use, unless it is by a match that the seat may be in.
     */
    public StoredData read(String player, String gameType, Predicate<String> mayBeTheirs) {
        StoredData row = readNow(player, gameType);
        if (isFree(row, mayBeTheirs) || !waiting.tryAcquire()) return row;
        try {
            for (long left = WAIT_FOR_ANOTHER_MATCH.dividedBy(BETWEEN_LOOKS);
                    left > 0 && !isFree(row, mayBeTheirs);
                    left--) {
                LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
                row = readNow(player, gameType);
            }
            return row;
        } finally {
            waiting.release();
        }
    }

    /** Refuses to let somebody back into a match that cannot have their data. While the database is away, it still has it. */
    public void checkRejoin(String player, String matchId, GameInfo game) {
        if (game.saves().isEmpty()) return;
        try {
            var unused = read(player, game.id(), matchId::equals).copyFor(matchId, game.saves());
        } catch (RequestRefusal refusal) {
            if (refusal.kind() != RequestRefusal.Kind.UNAVAILABLE) throw refusal;
        }
    }

    /** By game type. */
    public Map<String, ObjectNode> allOf(String player) {
        flush();
        return rows.allOf(player);
    }

    /**
     * Sets fields to what an admin or a modder has typed, and takes others away.
     *
     * @param declared the fields of the game type's current version
     */
    public void correct(
            String player,
            String gameType,
            List<SavedField> declared,
            Map<String, JsonNode> set,
            List<String> removed) {
        set.forEach((name, value) -> declared.stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> RequestRefusal.invalid("the game's current version has no saved field \"" + name + "\""))
                .objectionTo(value)
                .ifPresent(objection -> {
                    throw RequestRefusal.invalid(objection);
                }));
        flush();
        rows.edit(player, gameType, fields -> fields.remove(removed).setAll(set));
    }

    /** What a version of this game type finds in the data that there is, for whoever installs it. */
    public Optional<String> survey(GameInfo game) {
        SaveSurvey survey = new SaveSurvey(game);
        rows.forEachOf(game.id(), survey::add);
        return survey.findings();
    }

    public void erase(String player) {
        rows.delete(player);
    }

    /** Returns once the database has all that was shown so far, unless it is away. */
    public void flush() {
        writer.flush().join();
    }

    @Override
    public void close() {
        writer.close();
    }

    private static boolean isFree(StoredData row, Predicate<String> mayBeTheirs) {
        return !row.inUse() || mayBeTheirs.test(String.valueOf(row.matchId()));
    }

    private StoredData readNow(String player, String gameType) {
        if (lease.isDatabaseAway()) throw unreachable();
        if (writer.hasUnstored(player)) flush();
        try {
            return rows.find(player, gameType);
        } catch (RuntimeException e) {
            throw Database.isAwayIn(e) ? unreachable() : e;
        }
    }

    private static RequestRefusal unreachable() {
        return RequestRefusal.of(
                JoinError.UNAVAILABLE, "your saved data cannot be read while the database is away; try again shortly");
    }
}
