package cabinet.server.signin;

import cabinet.server.background.BackgroundThread;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The keys at a JWKS URL. A thread of their own fetches them, and the last that came are kept while it fails. Only a token
 * under an unknown key waits, and only a few at a time, so a server that hangs holds up nothing else.
 */
final class SiteKeys implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SiteKeys.class);
    private static final Duration BETWEEN_FETCHES = Duration.ofMillis(500);
    private static final Duration REFRESH_EVERY = Duration.ofMinutes(5);
    private static final int TIMEOUT_MILLIS = 3000;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_WAITING = 16;

    private final URI url;
    private final BackgroundThread thread = new BackgroundThread("sign-in-keys");
    private final Semaphore waiting = new Semaphore(MAX_WAITING);

    /** The next fetch, if one is wanted, and whether it worked. */
    private final AtomicReference<@Nullable CompletableFuture<Boolean>> wanted = new AtomicReference<>();

    private volatile JWKSet keys = new JWKSet();
    private boolean failing;

    SiteKeys(URI url) {
        this.url = url;
        thread.soon(this::fetch);
        thread.every(REFRESH_EVERY, this::fetch);
        thread.every(BETWEEN_FETCHES, () -> {
            CompletableFuture<Boolean> next = wanted.getAndSet(null);
            if (next != null) next.complete(fetch());
        });
    }

    /** Empty only if a fetch that began after the call has no such key either. */
    List<JWK> matching(JWKSelector selector) {
        List<JWK> known = selector.select(keys);
        if (!known.isEmpty()) return known;
        boolean fresh = awaitFetch();
        List<JWK> found = selector.select(keys);
        if (fresh || !found.isEmpty()) return found;
        throw RequestRefusal.of(
                JoinError.UNAVAILABLE, "the site's keys could not be fetched to check your token; try again shortly");
    }

    @Override
    public void close() {
        thread.close();
    }

    private boolean awaitFetch() {
        CompletableFuture<Boolean> mine = new CompletableFuture<>();
        CompletableFuture<Boolean> shared = wanted.compareAndExchange(null, mine);
        if (!waiting.tryAcquire()) return false;
        try {
            return (shared == null ? mine : shared)
                    .copy()
                    .completeOnTimeout(false, TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        } finally {
            waiting.release();
        }
    }

    private boolean fetch() {
        try {
            keys = JWKSet.load(url.toURL(), TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_BYTES);
            failing = false;
        } catch (IOException | ParseException e) {
            if (!failing) LOG.warn("Cannot fetch the keys of --sign-in-jwks: {}", e.toString());
            failing = true;
        }
        return !failing;
    }
}
