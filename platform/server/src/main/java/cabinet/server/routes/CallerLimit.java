package cabinet.server.routes;

import cabinet.server.capacity.RateLimit;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** How often one address may ask for something that is dear to answer. */
final class CallerLimit {
    private final String what;
    private final RateLimit rate;

    /** @param what as in "too many ... from your address" */
    CallerLimit(String what, int burst, Duration thenOneEvery, LongSupplier nanos) {
        this.what = what;
        this.rate = new RateLimit(burst, thenOneEvery, nanos);
    }

    /** A caller with no network has the admin token. */
    void spend(@Nullable String network) {
        if (network != null && !rate.take(network))
            throw RequestRefusal.of(JoinError.OVER_LIMIT, "too many " + what + " from your address; wait a little");
    }
}
