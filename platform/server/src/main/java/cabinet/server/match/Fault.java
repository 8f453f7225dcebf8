package cabinet.server.match;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * How a plugin's code ended a match. It is text, because a throwable would pin the plugin's class loader.
 *
 * @param stuck whether the code never returned, rather than threw
 */
public record Fault(String summary, String stackTrace, boolean stuck) {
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
            return new Fault(cause.toString(), trace.toString(), false);
        } catch (Throwable unprintable) {
            // Its message is the plugin's code too.
            return new Fault(cause.getClass().getName(), cause.getClass().getName(), false);
        }
    }

    public static Fault stuck(Thread thread, long seconds) {
        String summary = "the game's code did not return within " + seconds + " s";
        String frames = Arrays.stream(thread.getStackTrace())
                .map(frame -> "\n\tat " + frame)
                .collect(Collectors.joining());
        return new Fault(summary, summary + frames, true);
    }

    public Fault without(Mentions names) {
        return new Fault(names.strike(summary), names.strikeFromTrace(stackTrace), stuck);
    }

    private static String cut(String text, int maxChars) {
        return text.length() <= maxChars ? text : text.substring(0, maxChars) + "...";
    }
}
