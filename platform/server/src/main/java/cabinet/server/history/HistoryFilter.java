package cabinet.server.history;

import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.Outcome;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which matches to list.
 *
 * @param state an outcome's label or "running"; null for every match that has ended
 * @param untilMillis the first start that is too late
 */
public record HistoryFilter(
        @Nullable String gameType,
        @Nullable String version,
        @Nullable String playerKey,
        @Nullable String state,
        long fromMillis,
        long untilMillis) {
    private static final List<String> STATES = Stream.concat(
                    Stream.of(Outcome.values()).map(Outcome::label), Stream.of(MatchRecord.RUNNING))
            .toList();

    public static HistoryFilter ofPlayer(String key, @Nullable String state) {
        return new HistoryFilter(null, null, key, state, 0, Long.MAX_VALUE);
    }

    /** Reads a query string's parameters, of which empty ones do not count. */
    public static HistoryFilter parse(Function<String, @Nullable String> query) {
        Function<String, Optional<String>> given = name ->
                Optional.ofNullable(query.apply(name)).map(String::strip).filter(text -> !text.isEmpty());
        String state = given.apply("outcome")
                .map(text -> text.toLowerCase(Locale.ROOT))
                .orElse(null);
        if (state != null && !STATES.contains(state)) {
            throw RequestRefusal.invalid("\"outcome\" must be one of " + String.join(", ", STATES));
        }
        return new HistoryFilter(
                given.apply("gameType").orElse(null),
                given.apply("version").orElse(null),
                given.apply("player").map(PlayerSearchTerms::parse).orElse(null),
                state,
                given.apply("from").map(text -> millis("from", text, 0)).orElse(0L),
                given.apply("to").map(text -> millis("to", text, 1)).orElse(Long.MAX_VALUE));
    }

    boolean admits(MatchRecord match) {
        long started = match.startedAt().toEpochMilli();
        return (gameType == null || gameType.equals(match.gameType()))
                && (version == null || version.equals(match.version()))
                && (playerKey == null || match.playerKeys().contains(playerKey))
                && (state == null ? match.outcome() != null : state.equals(match.state()))
                && started >= fromMillis
                && started < untilMillis;
    }

    private static long millis(String name, String text, int daysOn) {
        try {
            OffsetDateTime time = text.contains("T")
                    // A plus sign typed into a URL arrives as a space.
                    ? OffsetDateTime.parse(text.replace(' ', '+'))
                    : LocalDate.parse(text).plusDays(daysOn).atStartOfDay().atOffset(ZoneOffset.UTC);
            return time.toInstant().toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw RequestRefusal.invalid("\"" + name + "\" must be like 2026-03-14 or 2026-03-14T09:30:00Z");
        }
    }
}
