package cabinet.server.replay;

import org.jspecify.annotations.Nullable;

/** How much of the replays to keep, the oldest going first. Null is no cap. */
public record ReplayRetention(
        @Nullable Integer maxDays, @Nullable Long maxBytes) {
    static final ReplayRetention EVERYTHING = new ReplayRetention(null, null);
}
