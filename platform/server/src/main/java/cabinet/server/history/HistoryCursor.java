package cabinet.server.history;

import cabinet.server.refusal.RequestRefusal;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in the history. A page begins just past one, so its cost does not depend on how far back it lies. */
record HistoryCursor(long startedMillis, String matchId) {
    static final HistoryCursor NEWEST = new HistoryCursor(Long.MAX_VALUE, "");

    static final Comparator<HistoryCursor> NEWEST_FIRST = Comparator.comparingLong(HistoryCursor::startedMillis)
            .thenComparing(HistoryCursor::matchId)
            .reversed();

    private static final Pattern TEXT = Pattern.compile("(\\d{1,18})_([\\w-]{1,36})");

    static HistoryCursor parse(@Nullable String text) {
        if (text == null || text.isEmpty()) return NEWEST;
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) throw RequestRefusal.invalid("\"cursor\" must be the \"next\" of an earlier page");
        return new HistoryCursor(Long.parseLong(parts.group(1)), parts.group(2));
    }

    String text() {
        return startedMillis + "_" + matchId;
    }
}
