package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.server.match.MatchReport;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A match as a line of a list.
 *
 * @param winners the first few names in first place
 * @param place that of the player whose matches are listed, as is the team
 * @param stayOf whose stay it is, if it is one
 */
public record MatchSummary(
        String matchId,
        String gameType,
        String gameName,
        String version,
        @Nullable Outcome outcome,
        boolean presumed,
        boolean inPrivateRoom,
        Instant startedAt,
        @Nullable Instant endedAt,
        long people,
        long bots,
        List<String> winners,
        @JsonUnwrapped MatchVerdict verdict,
        @Nullable Integer place,
        @Nullable String team,
        @JsonInclude(JsonInclude.Include.NON_NULL) MatchReport.@Nullable StayIn stay,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean endless,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String stayOf) {
    private static final int WINNERS_NAMED = 4;

    /** A page as it is sent. */
    public record Listing(
            List<MatchSummary> items, @Nullable String next) {}

    /** The page that a query's "limit" and "cursor" ask for, less the matches that are not shown. */
    public static Listing list(
            History history,
            HistoryFilter filter,
            Predicate<MatchRecord> shown,
            Function<String, @Nullable String> query) {
        String limit = Objects.requireNonNullElse(query.apply("limit"), "50");
        if (!limit.matches("[1-9]\\d{0,2}|1000")) throw RequestRefusal.invalid("\"limit\" must be from 1 to 1000");
        History.Page page = history.page(filter, HistoryCursor.parse(query.apply("cursor")), Integer.parseInt(limit));
        HistoryCursor next = page.next();
        return new Listing(
                page.matches().stream()
                        .filter(shown)
                        .map(match -> of(match, filter.playerKey()))
                        .toList(),
                next == null ? null : next.text());
    }

    /** The best standing of whoever has this key. */
    static Optional<Standing> lineOf(MatchRecord match, @Nullable String playerKey) {
        Set<Integer> players = playerKey == null ? Set.of() : match.playersWith(playerKey);
        return match.standings().stream()
                .filter(line -> players.contains(line.player()))
                .findFirst();
    }

    private static MatchSummary of(MatchRecord match, @Nullable String playerKey) {
        long bots = match.standings().stream().filter(Standing::bot).count();
        Optional<Standing> own = lineOf(match, playerKey);
        MatchVerdict verdict = MatchVerdict.of(match.standings());
        return new MatchSummary(
                match.matchId(),
                match.gameType(),
                match.gameName(),
                match.version(),
                match.outcome(),
                match.presumed(),
                match.room() != null,
                match.startedAt(),
                match.endedAt(),
                match.standings().size() - bots,
                bots,
                match.stay() != null
                        ? List.of()
                        : verdict.winners(match.standings()).stream()
                                .limit(WINNERS_NAMED)
                                .toList(),
                verdict,
                own.map(Standing::place).orElse(null),
                own.map(Standing::team).orElse(null),
                match.stay(),
                match.endless(),
                match.stay() == null ? null : match.standings().get(0).name());
    }
}
