package cabinet.client;

import cabinet.wire.PlatformEntries;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;

/** Knows the lines of chat that have arrived, since each new connection is sent the recent ones again. */
final class HeardChat {
    private static final int KEPT_LINES = 200;

    private final Deque<Object> lines = new ArrayDeque<>();

    /** Whether it is such a line once more. A notice of the host, whose ID is 0, never is. */
    boolean repeats(Happening event) {
        if (!event.name().equals(PlatformEntries.CHAT)
                || !(event.value() instanceof Map<?, ?> line)
                || Objects.equals(line.get("id"), 0)) return false;
        if (lines.contains(line)) return true;
        lines.add(line);
        if (lines.size() > KEPT_LINES) lines.remove();
        return false;
    }
}
