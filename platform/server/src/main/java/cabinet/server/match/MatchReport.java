package cabinet.server.match;

import cabinet.engine.Standing;
import cabinet.server.identity.Guest;
import cabinet.wire.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What there is to record of a match, at its start and at its end.
 *
 * @param room the private room's code; null for a public match
 * @param standings without places until the match has ended, and after a crash
 * @param people the guest behind each standing that is not a bot's, by player ID
 * @param stay null unless it is one person's stay in an endless match
 */
public record MatchReport(
        String matchId,
        GameVersion gameVersion,
        @Nullable String room,
        boolean ranked,
        long seed,
        Map<String, Object> options,
        Instant startedAt,
        List<Standing> standings,
        Map<Integer, Guest> people,
        @Nullable Ending ending,
        @Nullable StayIn stay) {

    /**
     * Where a stay was.
     *
     * @param among how many were there as it ended, with the bots
     */
    public record StayIn(String matchId, int among) {}

    /** When and how the match ended. */
    public record Ending(
            Instant at, Outcome outcome, @Nullable Fault fault) {}

    MatchReport with(List<Standing> newStandings, Map<Integer, Guest> newPeople, @Nullable Ending newEnding) {
        return new MatchReport(
                matchId, gameVersion, room, ranked, seed, options, startedAt, newStandings, newPeople, newEnding, stay);
    }
}
