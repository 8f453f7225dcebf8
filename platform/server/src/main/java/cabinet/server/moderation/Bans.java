package cabinet.server.moderation;

import cabinet.server.cluster.Signals;
import cabinet.server.identity.AdmissionRule;
import cabinet.server.identity.Guest;
import cabinet.server.identity.NameRedactor;
import cabinet.server.match.Matches;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Tickets;
import cabinet.server.storage.Database;
import cabinet.server.storage.TextColumn;
import cabinet.wire.JoinError;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The bans. The database is the truth; joins are checked against an immutable copy, so that they never wait for it. */
public final class Bans implements AdmissionRule {
    private static final String TOPIC = "bans";

    private record Rule(Ban ban, BanTarget target) {}

    private final Jdbi jdbi;
    private final Signals signals;
    private final Matches matches;
    private final InstantSource clock;
    private volatile List<Rule> rules = List.of();

    public Bans(Database database, Signals signals, Matches matches, InstantSource clock) {
        this.jdbi = database.jdbi();
        this.signals = signals;
        this.matches = matches;
        this.clock = clock;
        signals.on(TOPIC, this::reread);
        reread();
    }

    @Override
    public void checkGuest(Guest guest) {
        Optional<Ban> ban = longestOf(guest);
        if (ban.isEmpty()) return;
        Instant until = ban.get().expiresAt();
        throw RequestRefusal.of(
                        JoinError.NOT_ALLOWED,
                        "you are banned from this host"
                                + (until == null ? "" : " until " + until.truncatedTo(ChronoUnit.SECONDS)))
                .with("reason", Departure.BANNED)
                .with("until", until);
    }

    /** Those in force, newest first. */
    public List<Ban> all() {
        Instant now = clock.instant();
        return rules.stream().map(Rule::ban).filter(ban -> ban.holdsAt(now)).toList();
    }

    public Ban add(BanTarget target, @Nullable String name, String reason, @Nullable Duration length) {
        Instant now = Instant.ofEpochMilli(clock.millis());
        Ban ban = new Ban(
                UUID.randomUUID().toString(),
                name,
                target.identity(),
                target.address(),
                reason,
                now,
                length == null ? null : now.plus(length));
        jdbi.useHandle(sql -> {
            sql.execute("DELETE FROM ban WHERE expires_millis <= ?", now.toEpochMilli());
            sql.createUpdate("INSERT INTO ban VALUES (?, ?, ?, ?, ?, ?, ?)")
                    .bind(0, ban.id())
                    .bind(1, ban.identity())
                    .bind(2, ban.address())
                    .bind(3, reason)
                    .bind(4, now.toEpochMilli())
                    .bind(5, length == null ? null : (Long) now.plus(length).toEpochMilli())
                    .bind(6, name)
                    .execute();
        });

        changed();
        return ban;
    }

    /** This node's seats that a ban would take. */
    public Stream<SeatSummary> reach(BanTarget target) {
        return matches.all().stream()
                .flatMap(match -> match.seats().seats().stream()
                        .filter(seat -> target.covers(seat.guest()))
                        .map(seat -> SeatSummary.of(seat, match)));
    }

    /** Returns whether there was such a ban. */
    public boolean lift(String id) {
        boolean found = jdbi.withHandle(sql -> sql.execute("DELETE FROM ban WHERE id = ?", id)) > 0;
        changed();
        return found;
    }

    /** Takes erased names out of the reasons. The bans stay. */
    void redact(NameRedactor names) {
        new TextColumn("ban", "id", "reason").rewrite(jdbi, names::redact);
        changed();
    }

    private void changed() {
        signals.send(TOPIC);
        reread();
    }

    private synchronized void reread() {
        rules = jdbi.withHandle(sql -> sql.select("SELECT * FROM ban ORDER BY created_millis DESC")
                .map((row, context) -> rule(row))
                .list());
        if (rules.isEmpty()) return;
        removeBanned();
        // Once more, for a join that had just passed this rule.
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(this::removeBanned);
    }

    public void removeBanned() {
        matches.freeSeats((guest, matchId) -> longestOf(guest)
                .map(ban -> Tickets.Gone.of(Departure.BANNED, matchId).lastingUntil(ban.expiresAt())));
    }

    private Optional<Ban> longestOf(Guest guest) {
        Instant now = clock.instant();
        return rules.stream()
                .filter(rule -> rule.ban.holdsAt(now) && rule.target.covers(guest))
                .map(Rule::ban)
                .max(Comparator.comparing(ban -> Objects.requireNonNullElse(ban.expiresAt(), Instant.MAX)));
    }

    private static Rule rule(ResultSet row) throws SQLException {
        String address = row.getString("address");
        Long expires = row.getObject("expires_millis", Long.class);
        Ban ban = new Ban(
                row.getString("id"),
                row.getString("player_name"),
                row.getString("guest_identity"),
                address,
                row.getString("reason"),
                Instant.ofEpochMilli(row.getLong("created_millis")),
                expires == null ? null : Instant.ofEpochMilli(expires));
        return new Rule(ban, new BanTarget(ban.identity(), address));
    }
}
