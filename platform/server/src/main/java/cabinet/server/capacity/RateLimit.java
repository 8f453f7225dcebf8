package cabinet.server.capacity;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.function.LongSupplier;

/** A burst and then a steady rate for each network, in bounded memory. Any thread may call. */
public final class RateLimit {
    private static final int MAX_NETWORKS = 100_000;

    private final LoadingCache<String, Bucket> buckets;

    public RateLimit(int burst, Duration thenOneEvery, LongSupplier nanos) {
        TimeMeter time = new TimeMeter() {
            @Override
            public long currentTimeNanos() {
                return nanos.getAsLong();
            }

            @Override
            public boolean isWallClockBased() {
                return false;
            }
        };
        buckets = Caffeine.newBuilder()
                .ticker(nanos::getAsLong)
                .executor(Runnable::run)
                .maximumSize(MAX_NETWORKS)
                .expireAfterAccess(thenOneEvery.multipliedBy(burst))
                .build(network -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(burst).refillGreedy(1, thenOneEvery))
                        .withCustomTimePrecision(time)
                        .build());
    }

    /** Uses up one attempt. Returns false if none was left. */
    public boolean take(String network) {
        return buckets.get(network).tryConsume(1);
    }

    /** Whether no attempt is left. For limits that count only failures: ask this first, and take on a failure. */
    public boolean isSpent(String network) {
        Bucket bucket = buckets.getIfPresent(network);
        return bucket != null && bucket.getAvailableTokens() == 0;
    }
}
