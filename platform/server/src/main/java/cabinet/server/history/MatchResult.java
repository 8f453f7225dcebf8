package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A match as its players see it.
 *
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
        Instant startedAt,
        @Nullable Instant endedAt,
        List<Standing> standings,
        @JsonUnwrapped MatchVerdict verdict,
        @Nullable Integer you,
        String link) {
    public static MatchResult of(MatchRecord match, @Nullable String callerKey, String lobbyUrl) {
        return new MatchResult(
                match.matchId(),
                match.gameType(),
                match.gameName(),
                match.version(),
                match.outcome(),
                match.room() != null,
                match.startedAt(),
                match.endedAt(),
                match.standings(),
                MatchVerdict.of(match.standings()),
                MatchSummary.lineOf(match, callerKey).map(Standing::player).orElse(null),
                lobbyUrl + "/#/result/" + match.matchId());
    }
}
