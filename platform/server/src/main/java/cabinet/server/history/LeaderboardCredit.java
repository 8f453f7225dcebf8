package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.wire.Outcome;
import java.time.Duration;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What one match adds to one person's line of a leaderboard.
 *
 * @param name as they gave it in this match
 */
record LeaderboardCredit(String name, int wins, long beaten) {
    /** In a shorter match, those who quit were never beaten. In a longer or a ranked one, quitting denies nobody a win. */
    private static final Duration CONTESTED_AFTER = Duration.ofSeconds(30);

    /** By {@linkplain PlayerSearchTerms key}, in order. Empty unless the match was public and finished. */
    static SortedMap<String, LeaderboardCredit> allOf(MatchRecord match) {
        SortedMap<String, LeaderboardCredit> credits = new TreeMap<>();
        if (match.outcome() != Outcome.FINISHED || match.room() != null) return credits;
        for (Standing line : match.standings()) {
            MatchRecord.Person person = match.people().get(line.player());
            if (person != null) credits.merge(person.key(), of(line, person, match), LeaderboardCredit::better);
        }
        return credits;
    }

    /** The sum, under this one's name. */
    LeaderboardCredit plus(LeaderboardCredit other) {
        return new LeaderboardCredit(name, wins + other.wins, beaten + other.beaten);
    }

    /** Who quit earns nothing, whatever their team or a stand-in bot went on to do. A draw of everyone is no win. */
    private static LeaderboardCredit of(Standing line, MatchRecord.Person person, MatchRecord match) {
        if (line.dropped()) return new LeaderboardCredit(person.name(), 0, 0);
        int place = Objects.requireNonNull(line.place());
        long beaten = match.standings().stream()
                .filter(other -> Objects.requireNonNull(other.place()) > place && isRival(other, person, match))
                .count();
        return new LeaderboardCredit(person.name(), place == 1 && beaten > 0 ? 1 : 0, beaten);
    }

    private static boolean isRival(Standing other, MatchRecord.Person person, MatchRecord match) {
        MatchRecord.Person holder = match.people().get(other.player());
        if (holder != null && holder.key().equals(person.key())) return false;
        Duration length = Duration.between(match.startedAt(), Objects.requireNonNull(match.endedAt()));
        return !other.dropped() || match.isRanked() || length.compareTo(CONTESTED_AFTER) >= 0;
    }

    /** Someone with several seats counts once. */
    private static LeaderboardCredit better(LeaderboardCredit first, LeaderboardCredit later) {
        return later.wins > first.wins || later.beaten > first.beaten ? later : first;
    }
}
