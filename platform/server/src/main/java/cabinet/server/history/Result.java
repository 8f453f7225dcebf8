package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.wire.Outcome;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A match as its players see it.
 *
 * @param you the caller's player ID, if they played
 */
record Result(
        String matchId,
        String gameType,
        String gameName,
        String version,
        @Nullable Outcome outcome,
        boolean inPrivateRoom,
        Instant startedAt,
        @Nullable Instant endedAt,
        List<Standing> standings,
        @Nullable Integer you) {
    static Result of(MatchRecord match, @Nullable String callerKey) {
        return new Result(
                match.matchId(),
                match.gameType(),
                match.gameName(),
                match.version(),
                match.outcome(),
                match.room() != null,
                match.startedAt(),
                match.endedAt(),
                match.standings(),
                Summary.lineOf(match, callerKey).map(Standing::player).orElse(null));
    }
}
