package cabinet.server.match;

import cabinet.server.identity.NameRedactor;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * How a plugin's code ended a match, or why the host had to. It is text, because a throwable would pin the plugin's class loader.
 *
 * @param stuck whether the code never returned, rather than threw
 * @param external whether the cause may lie outside the game, so that it must not be held against it
 */
public record Fault(String summary, String stackTrace, boolean stuck, boolean external) {
    private static final int MAX_SUMMARY_CHARS = 500;
    private static final int MAX_TRACE_CHARS = 16_000;

    public Fault {
        summary = cut(summary, MAX_SUMMARY_CHARS).replaceAll("\\p{Cntrl}+", " ");
        stackTrace = cut(stackTrace, MAX_TRACE_CHARS);
    }

    public static Fault thrown(Throwable cause) {
        try {
            StringWriter trace = new StringWriter();
            cause.printStackTrace(new PrintWriter(trace));
            // The heap is shared, so whoever finds it full need not have filled it.
            boolean external = cause instanceof GameCatalog.NotLoaded
                    || ExceptionUtils.indexOfType(cause, OutOfMemoryError.class) >= 0;
            return new Fault(cause.toString(), trace.toString(), false, external);
        } catch (Throwable unprintable) {
            // Its message is the plugin's code too.
            String name = cause.getClass().getName();
            return new Fault(name, name, false, unprintable instanceof OutOfMemoryError);
        }
    }

    /** Why the host ended a match that no code had failed in. */
    public static Fault interruption(String cause) {
        return new Fault(cause, "", false, true);
    }

    static Fault stuck(Thread thread, Duration limit) {
        String summary = "the game's code did not return within " + limit.toSeconds() + " s";
        return new Fault(summary, summary + framesOf(thread), true, false);
    }

    static Fault starved(Thread thread, Duration waited) {
        String summary = "the machine was too busy to run the match for " + waited.toSeconds() + " s";
        return new Fault(summary, summary + framesOf(thread), false, true);
    }

    static Fault tooSlow(Duration perTick, int tickRate) {
        String summary =
                "the game cannot keep up: its ticks took about " + perTick.toMillis() + " ms each, and at " + tickRate
                        + " a second each has " + 1000 / tickRate + " ms; cabinet simulate shows which system is slow";
        return new Fault(summary, summary, false, false);
    }

    public Fault without(NameRedactor names) {
        return new Fault(names.redact(summary), names.redactTrace(stackTrace), stuck, external);
    }

    private static String framesOf(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .map(frame -> "\n\tat " + frame)
                .collect(Collectors.joining());
    }

    private static String cut(String text, int maxChars) {
        return text.length() <= maxChars ? text : text.substring(0, maxChars) + "...";
    }
}
