package cabinet.server.admin;

import cabinet.server.storage.Database;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ColumnName;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** The log of what admins did. Every method blocks on the database. */
public final class AuditLog {
    /**
     * One line of the log.
     *
     * @param request the method and path, if it came over HTTP
     * @param status the answer's, or null if there was no request or it never finished
     */
    public record Entry(
            long id,
            Instant doneAt,
            String actor,
            @Nullable String address,
            @Nullable String request,
            @Nullable String action,
            @Nullable Integer status,
            @Nullable String playerName,
            @ColumnName("guest_identity") @Nullable String identity,
            @Nullable String matchId) {}

    /** The player or the match that an action was about. */
    public record Subject(
            @Nullable String playerName,
            @Nullable String identity,
            @Nullable String matchId) {}

    /** Some entries, newest first, and the ID that the next page begins after if there is one. */
    public record Page(List<Entry> items, @Nullable Long next) {}

    private static final int PAGE_ENTRIES = 50;
    private static final int MAX_CHARS = 1000;

    private final Jdbi jdbi;
    private final InstantSource clock;

    public AuditLog(Database database, InstantSource clock) {
        this.jdbi = database.jdbi();
        this.clock = clock;
    }

    /** Enters an action that came by no request, from an actor such as "drop folder". */
    public void record(String actor, String action) {
        jdbi.useHandle(sql -> sql.execute(
                "INSERT INTO audit_entry (done_at, actor, action) VALUES (?, ?, ?)",
                clock.instant(),
                actor,
                line(action)));
    }

    /** Enters a request that is yet to be carried out, and returns the entry's ID. */
    public long begin(String actor, String address, String request) {
        return jdbi.withHandle(sql -> sql.createUpdate(
                        "INSERT INTO audit_entry (done_at, actor, address, request) VALUES (?, ?, ?, ?)")
                .bind(0, clock.instant())
                .bind(1, actor)
                .bind(2, address)
                .bind(3, line(request))
                .executeAndReturnGeneratedKeys("id")
                .mapTo(long.class)
                .one());
    }

    /** Says what a request did. A player's name must not be in the action, from which it could not be erased. */
    public void describe(long entry, String action, Subject subject) {
        jdbi.useHandle(sql -> sql.createUpdate(
                        "UPDATE audit_entry SET action = ?, player_name = ?, guest_identity = ?, match_id = ? WHERE id = ?")
                .bind(0, line(action))
                .bind(1, subject.playerName)
                .bind(2, subject.identity)
                .bind(3, subject.matchId)
                .bind(4, entry)
                .execute());
    }

    public void finish(long entry, int status) {
        jdbi.useHandle(sql -> sql.execute("UPDATE audit_entry SET status = ? WHERE id = ?", status, entry));
    }

    public Page pageAfter(long entry) {
        List<Entry> entries = jdbi.withHandle(sql -> sql.select(
                        "SELECT * FROM audit_entry WHERE id < ? ORDER BY id DESC LIMIT ?", entry, PAGE_ENTRIES + 1)
                .map(ConstructorMapper.of(Entry.class))
                .list());
        if (entries.size() <= PAGE_ENTRIES) return new Page(entries, null);
        return new Page(
                entries.subList(0, PAGE_ENTRIES), entries.get(PAGE_ENTRIES - 1).id());
    }

    private static String line(String text) {
        return StringUtils.abbreviate(text, MAX_CHARS).replaceAll("\\p{Cc}+", " ");
    }
}
