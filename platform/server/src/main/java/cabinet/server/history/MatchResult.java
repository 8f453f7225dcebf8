package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.server.match.MatchReport;
import cabinet.server.ratings.Ratings;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A match as its players see it.
 *
 * @param ratings by player ID; null while the result is on its way to the database, which works them out
 * @param you the caller's player ID, if they played
 * @param link its page, at an address that other devices can reach
 */
public record MatchResult(
        String matchId,
        String gameType,
        String gameName,
        String version,
        @Nullable Outcome outcome,
        boolean inPrivateRoom,
        boolean ranked,
        Instant startedAt,
        @Nullable Instant endedAt,
        List<Standing> standings,
        @JsonUnwrapped MatchVerdict verdict,
        @Nullable Map<Integer, Ratings.Move> ratings,
        @Nullable Integer you,
        String link,
        @JsonInclude(JsonInclude.Include.NON_NULL) MatchReport.@Nullable StayIn stay,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean endless) {
    public static MatchResult of(MatchRecord match, @Nullable String callerKey, String lobbyUrl) {
        return new MatchResult(
                match.matchId(),
                match.gameType(),
                match.gameName(),
                match.version(),
                match.outcome(),
                match.room() != null,
                match.isRanked(),
                match.startedAt(),
                match.endedAt(),
                match.standings(),
                MatchVerdict.of(match.standings()),
                match.awaitsRatings() ? null : Objects.requireNonNullElse(match.ratings(), Map.of()),
                MatchSummary.lineOf(match, callerKey).map(Standing::player).orElse(null),
                lobbyUrl + "/#/result/" + match.matchId(),
                match.stay(),
                match.endless());
    }
}
