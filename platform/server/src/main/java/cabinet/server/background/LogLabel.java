package cabinet.server.background;

import org.slf4j.MDC;

/** Says in the log which match a thread is playing: its ID, or what it is played for. */
public final class LogLabel {
    public static final String KEY = "match";

    private LogLabel() {}

    /** It holds until the thread is given another. */
    public static void set(String match) {
        MDC.put(KEY, match);
    }
}
