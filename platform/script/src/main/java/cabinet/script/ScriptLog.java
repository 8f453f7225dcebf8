package cabinet.script;

import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Takes one match's {@code console} to the host's log, as lines that cannot pass for others. */
final class ScriptLog {
    private static final Logger LOG = LoggerFactory.getLogger(ScriptLog.class);
    private static final int MAX_CHARACTERS = 1_000_000;
    private static final int MAX_LINE_CHARACTERS = 10_100;
    private static final int LEAST_CHARACTERS_FOR_A_LINE = 20;

    private final ScriptStacks stacks;
    private long written;

    ScriptLog(ScriptStacks stacks) {
        this.stacks = stacks;
    }

    /** Takes a level, a space and the text. */
    void write(String entry) {
        if (written > MAX_CHARACTERS) return;
        String kind = StringUtils.substringBefore(entry, ' ');
        String text = StringUtils.abbreviate(StringUtils.substringAfter(entry, ' '), MAX_LINE_CHARACTERS);
        written += Math.max(LEAST_CHARACTERS_FOR_A_LINE, text.length());
        if (written > MAX_CHARACTERS) {
            LOG.warn("this match has logged too much; the rest is dropped");
            return;
        }
        Level level = kind.matches("warn|error") ? Level.valueOf(kind.toUpperCase(Locale.ROOT)) : Level.INFO;
        LOG.atLevel(level)
                .log("{}", (kind.equals("trace") ? withPlaces(text) : text).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " "));
    }

    private String withPlaces(String trace) {
        return trace.replaceAll("(?m)\\R +at .*", "")
                + stacks.framesOf(trace).stream()
                        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                        .collect(Collectors.joining(","));
    }
}
