package cabinet.server.players;

import cabinet.server.identity.SecretDigests;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import cabinet.wire.JoinError;
import java.time.Duration;
import java.time.InstantSource;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jdbi.v3.core.Handle;

/**
 * Limits guesses at passwords, for all nodes together. Each origin has its own count, so a stranger uses up nobody else's. An
 * origin is a network, or a device that the account knows.
 */
record GuessLimit(Database database, InstantSource clock) {
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(15);
    private static final int AT_ONE_ACCOUNT = 10;
    private static final int AT_ALL_ACCOUNTS = 100;

    /** Once an account has had this many from everywhere, each origin gets fewer. */
    private static final int UNDER_ATTACK = 50;

    private static final int AT_AN_ACCOUNT_UNDER_ATTACK = 2;

    /** A guess is written down before it is tried, so that many at once count too. */
    boolean tryGuess(String player, Caller caller, BooleanSupplier isRight) {
        String origin = database.jdbi().withHandle(sql -> originOf(sql, player, caller));
        String id = UUID.randomUUID().toString();
        database.jdbi().useHandle(sql -> {
            sql.execute("DELETE FROM password_guess WHERE made_millis < ?", clock.millis() - REMEMBERED_FOR.toMillis());
            requireLeft(sql, player, origin, 1);
            sql.execute("INSERT INTO password_guess VALUES (?, ?, ?, ?)", id, player, origin, clock.millis());
        });
        boolean wrong = false;
        try {
            database.jdbi().useHandle(sql -> requireLeft(sql, player, origin, 0));
            wrong = !isRight.getAsBoolean();
            return !wrong;
        } finally {
            if (!wrong) database.jdbi().useHandle(sql -> sql.execute("DELETE FROM password_guess WHERE id = ?", id));
        }
    }

    /** The device on which the account was claimed, or one that is signed in, is not held to what its neighbours have tried. */
    private static String originOf(Handle sql, String player, Caller caller) {
        boolean known = player.equals(caller.digest())
                || count(sql, "player_session WHERE digest = ? AND player = ?", String.valueOf(caller.digest()), player)
                        > 0;
        return SecretDigests.of(known ? "device " + caller.digest() : "network " + caller.network());
    }

    private static void requireLeft(Handle sql, String player, String origin, int more) {
        int allowed = count(sql, "password_guess WHERE player = ?", player) > UNDER_ATTACK
                ? AT_AN_ACCOUNT_UNDER_ATTACK
                : AT_ONE_ACCOUNT;
        if (count(sql, "password_guess WHERE player = ? AND origin = ?", player, origin) + more <= allowed
                && count(sql, "password_guess WHERE origin = ?", origin) + more <= AT_ALL_ACCOUNTS) return;
        throw RequestRefusal.of(
                JoinError.OVER_LIMIT,
                "too many wrong passwords from your address; wait %d minutes, or use your recovery code"
                        .formatted(REMEMBERED_FOR.toMinutes()));
    }

    private static int count(Handle sql, String what, Object... values) {
        return sql.select("SELECT COUNT(*) FROM " + what, values)
                .mapTo(int.class)
                .one();
    }
}
