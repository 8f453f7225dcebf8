package cabinet.server.players;

import cabinet.server.identity.GuestIdentities;
import cabinet.server.identity.LookalikeNames;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import cabinet.wire.JoinError;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Says whose a secret is, and what a guest may be called. It asks the database each time. While that is away it goes by what
 * it last heard, so that people can go on playing.
 */
public final class Recognizer {
    private static final int REMEMBERED = 20_000;

    /** The name is that of an account or a site's token, and null for a guest. Claims are as a {@code Guest}'s. */
    public record Known(
            String player, @Nullable String name, @Nullable String claims) {}

    private final Database database;
    private final BooleanSupplier isDatabaseAway;
    private final LookalikeNames lookalikes;
    private final Sessions sessions;

    /** By digest; empty for a session that has ended. */
    private final Cache<String, Optional<Known>> secrets = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .executor(Runnable::run)
            .build();

    private final Cache<String, Boolean> claimedNames = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .executor(Runnable::run)
            .build();

    public Recognizer(
            Database database, BooleanSupplier isDatabaseAway, LookalikeNames lookalikes, InstantSource clock) {
        this.database = database;
        this.isDatabaseAway = isDatabaseAway;
        this.lookalikes = lookalikes;
        this.sessions = new Sessions(database, clock);
    }

    static String asGuest(String name) {
        return name + " (guest)";
    }

    /** The secret is well formed. */
    public Known whose(String secret) {
        String digest = GuestIdentities.of(secret).orElseThrow();
        boolean ofSession = secret.length() == Sessions.SECRET_DIGITS;
        Optional<Known> known = ask(secrets, digest, sql -> lookUp(sql, digest, ofSession))
                .orElseGet(() -> {
                    if (ofSession)
                        throw RequestRefusal.of(
                                JoinError.UNAVAILABLE,
                                "your account cannot be looked up while the database is away; try again shortly");
                    return Optional.of(new Known(digest, null, null));
                });
        return known.orElseThrow(
                () -> RequestRefusal.signedOut("signed-out", "this device has been signed out; sign in again"));
    }

    /** Marked as a guest's if it could be taken for an account's, or if that cannot be found out. */
    public String nameForGuest(String wanted) {
        // An account's second seat has a number too.
        String key = lookalikes.keyOf(wanted.replaceFirst("\\(\\d+\\)$", ""));
        boolean claimed = ask(
                        claimedNames,
                        key,
                        sql -> sql.select("SELECT player FROM account WHERE look_key = ?", key)
                                .mapTo(String.class)
                                .findOne()
                                .isPresent())
                .orElse(true);
        return claimed ? asGuest(wanted) : wanted;
    }

    private Optional<Known> lookUp(Handle sql, String digest, boolean ofSession) {
        Optional<String> signedIn = sessions.use(sql, digest);
        String player = signedIn.orElse(digest);
        Optional<String> name = sql.select(
                        "SELECT p.name FROM account a JOIN player p ON p.id = a.player WHERE a.player = ?", player)
                .mapTo(String.class)
                .findOne();
        if (signedIn.isEmpty() && (ofSession || name.isPresent())) return Optional.empty();
        return Optional.of(new Known(player, name.orElse(null), null));
    }

    /** Empty if the database is away and has never been asked. */
    private <T> Optional<T> ask(Cache<String, T> remembered, String key, Function<Handle, T> question) {
        try {
            if (!isDatabaseAway.getAsBoolean()) {
                T answer = database.jdbi().withHandle(question::apply);
                remembered.put(key, answer);
                return Optional.of(answer);
            }
        } catch (RuntimeException e) {
            if (!Database.isAwayIn(e)) throw e;
        }
        return Optional.ofNullable(remembered.getIfPresent(key));
    }
}
