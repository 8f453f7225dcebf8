package cabinet.server.players;

import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import com.password4j.Argon2Function;
import com.password4j.Password;
import com.password4j.types.Argon2;
import java.text.Normalizer;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hashes passwords with Argon2id, at the cost that OWASP advises. They take turns, so that matches keep the other cores. */
final class Passwords {
    private static final int MIN_CHARACTERS = 8;
    private static final int MAX_CHARACTERS = 200;
    private static final int KIBIBYTES = 19 * 1024;
    private static final int ROUNDS = 2;
    private static final int HASH_BYTES = 32;
    private static final int SALT_BYTES = 16;
    private static final int MAX_WAITING = 32;

    private final Semaphore places = new Semaphore(MAX_WAITING);
    private final Semaphore turns =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);

    /** Refuses one that is not fit for the account of this name. */
    String hashNew(@Nullable String password, String name) {
        if (password == null) throw RequestRefusal.invalid("\"password\" is missing");
        int length = password.codePointCount(0, password.length());
        if (length < MIN_CHARACTERS || length > MAX_CHARACTERS)
            throw RequestRefusal.invalid(
                    "a password has %d to %d characters, not %d".formatted(MIN_CHARACTERS, MAX_CHARACTERS, length));
        if (PlayerSearchTerms.ofName(password).equals(PlayerSearchTerms.ofName(name)))
            throw RequestRefusal.invalid("the password must not be the name");
        return inTurn(() -> Password.hash(composed(password))
                .addRandomSalt(SALT_BYTES)
                .with(Argon2Function.getInstance(KIBIBYTES, ROUNDS, 1, HASH_BYTES, Argon2.ID))
                .getResult());
    }

    boolean matches(String password, String hash) {
        return !password.isEmpty()
                && inTurn(
                        () -> Password.check(composed(password), hash).with(Argon2Function.getInstanceFromHash(hash)));
    }

    /** The same however a keyboard puts an accent on a letter. */
    private static String composed(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFKC);
    }

    private <T> T inTurn(Supplier<T> work) {
        if (!places.tryAcquire())
            throw RequestRefusal.of(
                    JoinError.UNAVAILABLE, "too many people are signing in at once; try again in a moment");
        turns.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            turns.release();
            places.release();
        }
    }
}
