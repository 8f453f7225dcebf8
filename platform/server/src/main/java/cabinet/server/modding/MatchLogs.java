package cabinet.server.modding;

import cabinet.server.background.LogLabel;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.slf4j.LoggerFactory;

/** Keeps the latest lines that each match has logged, for the page of {@code cabinet dev}. */
final class MatchLogs extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    private static final int KEPT_LINES = 200;
    private static final int KEPT_MATCHES = 50;

    /** Numbered from 1 within its match. */
    record LogLine(long number, String level, String text) {}

    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final Cache<String, Deque<LogLine>> byMatch =
            Caffeine.newBuilder().maximumSize(KEPT_MATCHES).build();

    MatchLogs() {
        start();
        root.addAppender(this);
    }

    synchronized List<LogLine> of(String matchId) {
        return List.copyOf(byMatch.get(matchId, id -> new ArrayDeque<>()));
    }

    @Override
    protected synchronized void append(ILoggingEvent event) {
        String matchId = event.getMDCPropertyMap().get(LogLabel.KEY);
        if (matchId == null) return;
        Deque<LogLine> lines = byMatch.get(matchId, id -> new ArrayDeque<>());
        long number = lines.isEmpty() ? 1 : lines.getLast().number + 1;
        lines.add(
                new LogLine(number, event.getLevel().toString().toLowerCase(Locale.ROOT), event.getFormattedMessage()));
        if (lines.size() > KEPT_LINES) lines.removeFirst();
    }

    @Override
    public void close() {
        root.detachAppender(this);
    }
}
