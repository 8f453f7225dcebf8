package cabinet.server.webhook;

import cabinet.engine.Standing;
import cabinet.server.history.MatchRecord;
import cabinet.server.history.MatchVerdict;
import cabinet.server.ratings.Ratings;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body of a webhook. */
record ResultEvent(String type, Instant timestamp, Result data) {
    /** The people and the ratings are by player ID. */
    record Result(
            String matchId,
            String gameType,
            String version,
            Outcome outcome,
            @Nullable String room,
            boolean ranked,
            Map<String, Object> options,
            Instant startedAt,
            @Nullable Instant endedAt,
            List<Standing> standings,
            @JsonUnwrapped MatchVerdict verdict,
            Map<Integer, MatchRecord.Person> people,
            Map<Integer, Ratings.Move> ratings) {}

    static ResultEvent of(MatchRecord match) {
        return new ResultEvent(
                "match.ended",
                Objects.requireNonNullElse(match.endedAt(), match.startedAt()),
                new Result(
                        match.matchId(),
                        match.gameType(),
                        match.version(),
                        Objects.requireNonNull(match.outcome()),
                        match.room(),
                        match.isRanked(),
                        match.options(),
                        match.startedAt(),
                        match.endedAt(),
                        match.standings(),
                        MatchVerdict.of(match.standings()),
                        match.people(),
                        Objects.requireNonNullElse(match.ratings(), Map.of())));
    }

    /** A match that was given up as interrupted can yet turn out to have ended, which is news. */
    String id() {
        return data.matchId + "_" + data.outcome.label();
    }
}
