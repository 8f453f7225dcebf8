package cabinet.server.players;

import cabinet.server.identity.GuestIdentities;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.RandomStringUtils;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The devices on which accounts are signed in. Each has a secret of its own, which it sends as a guest does theirs. */
public record Sessions(Database database, InstantSource clock) {
    /** Twice a guest's, so that a session which has ended is never taken for a new guest. */
    static final int SECRET_DIGITS = 64;

    private static final int MAX_FOR_AN_ACCOUNT = 20;
    private static final Duration USE_NOTED_EVERY = Duration.ofHours(12);

    /** The ID is the digest of its secret. */
    public record SignedIn(String id, String device, Instant begunAt, Instant usedAt, boolean current) {}

    /** Most recently used first. */
    public List<SignedIn> of(String player, @Nullable String callerDigest) {
        return database.jdbi()
                .withHandle(sql -> sql.select(
                                "SELECT * FROM player_session WHERE player = ? ORDER BY used_millis DESC, digest",
                                player)
                        .map((row, context) -> new SignedIn(
                                row.getString("digest"),
                                row.getString("device"),
                                Instant.ofEpochMilli(row.getLong("begun_millis")),
                                Instant.ofEpochMilli(row.getLong("used_millis")),
                                row.getString("digest").equals(callerDigest)))
                        .list());
    }

    public void end(String player, String id) {
        if (database.jdbi()
                        .withHandle(sql ->
                                sql.execute("DELETE FROM player_session WHERE player = ? AND digest = ?", player, id))
                == 0) throw RequestRefusal.notFound("no session of this account has that ID");
    }

    public void endAllBut(String player, @Nullable String keptDigest) {
        database.jdbi().useHandle(sql -> endAllBut(sql, player, keptDigest));
    }

    static void endAllBut(Handle sql, String player, @Nullable String keptDigest) {
        sql.execute("DELETE FROM player_session WHERE player = ? AND digest <> ?", player, String.valueOf(keptDigest));
    }

    /** Returns its secret. */
    String begin(Handle sql, String player, String device) {
        String secret = RandomStringUtils.secure().next(SECRET_DIGITS, "0123456789abcdef");
        add(sql, GuestIdentities.of(secret).orElseThrow(), player, device);
        return secret;
    }

    void add(Handle sql, String digest, String player, String device) {
        List<String> oldest = sql.select(
                        "SELECT digest FROM player_session WHERE player = ? ORDER BY used_millis DESC OFFSET "
                                + (MAX_FOR_AN_ACCOUNT - 1) + " ROWS",
                        player)
                .mapTo(String.class)
                .list();
        for (String other : oldest) sql.execute("DELETE FROM player_session WHERE digest = ?", other);
        sql.execute(
                "INSERT INTO player_session VALUES (?, ?, ?, ?, ?)",
                digest,
                player,
                device,
                clock.millis(),
                clock.millis());
    }

    /** The player whose session this is. */
    Optional<String> use(Handle sql, String digest) {
        Optional<Map.Entry<String, Long>> found = sql.select(
                        "SELECT player, used_millis FROM player_session WHERE digest = ?", digest)
                .map((row, context) -> Map.entry(row.getString("player"), row.getLong("used_millis")))
                .findOne();
        if (found.filter(session -> clock.millis() - session.getValue() > USE_NOTED_EVERY.toMillis())
                .isPresent())
            sql.execute("UPDATE player_session SET used_millis = ? WHERE digest = ?", clock.millis(), digest);
        return found.map(Map.Entry::getKey);
    }
}
