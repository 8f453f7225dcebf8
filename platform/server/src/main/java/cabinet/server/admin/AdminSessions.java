package cabinet.server.admin;

import cabinet.server.storage.Database;
import cabinet.wire.Ticket;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;

/** The sessions of signed-in browsers, in the database. Changing the admin token ends them all. */
public final class AdminSessions {
    public static final Duration LIFE = Duration.ofHours(12);

    private static final int NAME_CHARS = 6;

    private final Database database;
    private final AdminToken token;
    private final InstantSource clock;
    private final SecureRandom random = new SecureRandom();

    public AdminSessions(Database database, AdminToken token, InstantSource clock) {
        this.database = database;
        this.token = token;
        this.clock = clock;
    }

    /** Returns the new session's secret. */
    public String open() {
        String secret = Ticket.draw(random).toHex();
        database.jdbi().useTransaction(sql -> {
            sql.execute("DELETE FROM admin_session WHERE expires_at <= ?", clock.instant());
            sql.execute(
                    "INSERT INTO admin_session VALUES (?, ?)",
                    token.digestOf(secret),
                    clock.instant().plus(LIFE));
        });
        return secret;
    }

    public boolean isOpen(String secret) {
        return database.jdbi()
                .withHandle(sql -> sql.select(
                                "SELECT 1 FROM admin_session WHERE digest = ? AND expires_at > ?",
                                token.digestOf(secret),
                                clock.instant())
                        .mapTo(int.class)
                        .findOne()
                        .isPresent());
    }

    public void close(String secret) {
        database.jdbi()
                .useHandle(sql -> sql.execute("DELETE FROM admin_session WHERE digest = ?", token.digestOf(secret)));
    }

    /** Tells sessions apart in the audit log, and gives nothing away. */
    public String nameOf(String secret) {
        return "session " + token.digestOf(secret).substring(0, NAME_CHARS);
    }
}
