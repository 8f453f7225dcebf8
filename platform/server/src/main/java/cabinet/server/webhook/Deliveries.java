package cabinet.server.webhook;

import cabinet.server.storage.Database;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The table of results that the site has not taken. It names only the match, so an erasure needs nothing of it. */
public record Deliveries(Database database) {
    private static final int MAX_LISTED = 100;

    /** One node's turn at a result, which ends by itself should that node die. */
    record Claim(String matchId, int attempt, long untilMillis) {}

    /** There is no next time once the host has given up. */
    public record Failure(
            String matchId,
            int attempts,
            Instant triedAt,
            String failure,
            @Nullable Instant nextAt) {}

    /** Makes the result due, with all its attempts to come. Within the transaction that stores it, none can be missed. */
    public static void add(Handle sql, String matchId) {
        sql.execute("DELETE FROM webhook WHERE match_id = ?", matchId);
        sql.execute("INSERT INTO webhook (match_id, due_millis, attempts) VALUES (?, 0, 0)", matchId);
    }

    public void resend(String matchId) {
        database.jdbi().useTransaction(sql -> {
            sql.select("SELECT match_id FROM match_history WHERE match_id = ? FOR UPDATE", matchId)
                    .mapTo(String.class)
                    .list();
            add(sql, matchId);
        });
    }

    /** Returns how many. */
    public int resendFailed() {
        return database.jdbi()
                .withHandle(sql -> sql.execute(
                        "UPDATE webhook SET due_millis = 0, attempts = 0, failure = NULL WHERE failure IS NOT NULL"));
    }

    public int count() {
        return database.jdbi()
                .withHandle(sql -> sql.select("SELECT COUNT(*) FROM webhook")
                        .mapTo(int.class)
                        .one());
    }

    /** Those that were tried last. */
    public List<Failure> failures() {
        return database.jdbi()
                .withHandle(sql -> sql.select(
                                "SELECT * FROM webhook WHERE failure IS NOT NULL ORDER BY tried_millis DESC FETCH FIRST "
                                        + MAX_LISTED + " ROWS ONLY")
                        .map((row, context) -> new Failure(
                                row.getString("match_id"),
                                row.getInt("attempts"),
                                Instant.ofEpochMilli(row.getLong("tried_millis")),
                                row.getString("failure"),
                                Optional.ofNullable(row.getObject("due_millis", Long.class))
                                        .map(Instant::ofEpochMilli)
                                        .orElse(null)))
                        .list());
    }

    /** Of those that are due, the ones that no other node got to first. */
    List<Claim> claim(int most, Instant now, Instant until) {
        return database.jdbi()
                .withHandle(sql -> sql
                        .select(
                                "SELECT * FROM webhook WHERE due_millis <= ? ORDER BY due_millis FETCH FIRST " + most
                                        + " ROWS ONLY",
                                now.toEpochMilli())
                        .map((row, context) ->
                                new Claim(row.getString("match_id"), row.getInt("attempts") + 1, until.toEpochMilli()))
                        .list()
                        .stream()
                        .filter(claim -> sql.execute(
                                        "UPDATE webhook SET due_millis = ? WHERE match_id = ? AND due_millis <= ?",
                                        claim.untilMillis,
                                        claim.matchId,
                                        now.toEpochMilli())
                                == 1)
                        .toList());
    }

    /** This and {@link #failed} do nothing to a result that has been added or claimed anew meanwhile. */
    void taken(Claim claim) {
        database.jdbi()
                .useHandle(sql -> sql.execute(
                        "DELETE FROM webhook WHERE match_id = ? AND due_millis = ?", claim.matchId, claim.untilMillis));
    }

    void failed(Claim claim, String failure, Instant at, @Nullable Instant next) {
        database.jdbi()
                .useHandle(sql -> sql.createUpdate(
                                "UPDATE webhook SET due_millis = :next, attempts = :attempts, tried_millis = :at, failure = :failure"
                                        + " WHERE match_id = :match AND due_millis = :until")
                        .bind("next", next == null ? null : Long.valueOf(next.toEpochMilli()))
                        .bind("attempts", claim.attempt)
                        .bind("at", at.toEpochMilli())
                        .bind("failure", failure)
                        .bind("match", claim.matchId)
                        .bind("until", claim.untilMillis)
                        .execute());
    }
}
