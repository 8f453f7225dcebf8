package cabinet.server.admin;

import cabinet.server.http.Routes;
import cabinet.server.http.VouchedCaller;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.mapper.reflect.ColumnName;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The log of what admins did. The {@link AdminAuthRoutes} enters each request that is not a read before it is carried out, so a
 * route cannot forget to; the route adds what it did, in words. Every method blocks on the database.
 */
public final class AuditLog implements Routes {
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

    private record Page(List<Entry> items, @Nullable Long next) {}

    private record Admin(String actor, String address) {}

    private static final Logger LOG = LoggerFactory.getLogger(AuditLog.class);
    private static final String ADMIN = "audit.admin";
    private static final String ENTRY = "audit.entry";
    private static final int PAGE_ENTRIES = 50;
    private static final int MAX_CHARS = 1000;

    private final Database database;
    private final InstantSource clock;

    public AuditLog(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Says what a request to an admin route did, such as "Took a backup". This also enters a read, as an export. */
    public void record(Context request, String action) {
        record(request, action, new Subject(null, null, null));
    }

    /** The same, about somebody. Their name must not be in the action, from which it could not be erased. */
    public void record(Context request, String action, Subject subject) {
        long id = begin(request);
        database.jdbi()
                .useHandle(sql -> sql.createUpdate("UPDATE audit_entry"
                                + " SET action = ?, player_name = ?, guest_identity = ?, match_id = ? WHERE id = ?")
                        .bind(0, line(action))
                        .bind(1, subject.playerName)
                        .bind(2, subject.identity)
                        .bind(3, subject.matchId)
                        .bind(4, id)
                        .execute());
    }

    /** Enters an action that came by no request, from an actor such as "drop folder". */
    public void record(String actor, String action) {
        database.jdbi()
                .useHandle(sql -> sql.execute(
                        "INSERT INTO audit_entry (done_at, actor, action) VALUES (?, ?, ?)",
                        clock.instant(),
                        actor,
                        line(action)));
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/api/admin/audit", request -> request.json(page(request.queryParam("after"))));
    }

    void admit(Context request, String actor, InetAddress address) {
        request.attribute(ADMIN, new Admin(actor, address.getHostAddress()));
    }

    /** Goes on with a request that another node admitted, in the entry which that node began. */
    void resume(Context request, VouchedCaller.Admin admin, InetAddress address) {
        admit(request, admin.actor(), address);
        request.attribute(ENTRY, admin.auditEntry());
    }

    Optional<VouchedCaller.Admin> adminOf(Context request) {
        return Optional.ofNullable(request.<Admin>attribute(ADMIN))
                .map(admin -> new VouchedCaller.Admin(admin.actor(), request.attribute(ENTRY)));
    }

    /** The ID of the request's entry, which is made if it has none. */
    long begin(Context request) {
        Long begun = request.attribute(ENTRY);
        if (begun != null) return begun;
        Admin admin = Objects.requireNonNull(request.attribute(ADMIN), "not an admin route");
        long id = database.jdbi()
                .withHandle(sql -> sql.createUpdate(
                                "INSERT INTO audit_entry (done_at, actor, address, request) VALUES (?, ?, ?, ?)")
                        .bind(0, clock.instant())
                        .bind(1, admin.actor())
                        .bind(2, admin.address())
                        .bind(3, line(request.method().name() + " " + request.path()))
                        .executeAndReturnGeneratedKeys("id")
                        .mapTo(long.class)
                        .one());
        request.attribute(ENTRY, id);
        return id;
    }

    void finish(Context request) {
        Long id = request.attribute(ENTRY);
        if (id == null || VouchedCaller.of(request).isPresent()) return;
        try {
            database.jdbi()
                    .useHandle(sql ->
                            sql.execute("UPDATE audit_entry SET status = ? WHERE id = ?", request.statusCode(), id));
        } catch (RuntimeException e) {
            // The action is done, and its answer must not say otherwise.
            LOG.error("Audit entry {} is left without its status", id, e);
        }
    }

    private Page page(@Nullable String after) {
        if (after != null && !after.matches("\\d{1,18}")) {
            throw RequestRefusal.invalid("\"after\" must be the \"next\" of the page before");
        }
        List<Entry> entries = database.jdbi()
                .withHandle(sql -> sql.select(
                                "SELECT * FROM audit_entry WHERE id < ? ORDER BY id DESC LIMIT ?",
                                after == null ? Long.MAX_VALUE : Long.parseLong(after),
                                PAGE_ENTRIES + 1)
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
