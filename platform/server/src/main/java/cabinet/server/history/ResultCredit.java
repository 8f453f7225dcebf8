package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.engine.rules.GameInfo;
import cabinet.server.boards.Board;
import cabinet.server.boards.Scores;
import cabinet.server.players.PlayerRows;
import cabinet.server.ratings.RatedMatch;
import cabinet.server.ratings.Ratings;
import cabinet.wire.Outcome;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Gives the people of a match what its record earns them, within the transaction that stores it. */
final class ResultCredit {
    /** The line of a person who has an identity. */
    private record Recognised(String player, Standing line) {}

    private ResultCredit() {}

    /** Returns the record with what it did to ratings. The players' rows come first and in order, so two results take turns. */
    static MatchRecord count(Handle sql, MatchRecord match) {
        SortedMap<String, String> names = new TreeMap<>();
        for (MatchRecord.Person person : match.people().values()) {
            if (person.identity() != null) names.put(person.identity(), person.name());
        }
        names.forEach((player, name) -> PlayerRows.noteSeen(sql, player, name, match.startedAt()));
        Leaderboards.count(sql, match);
        MatchRecord.Stakes stakes = match.stakes();
        Instant end = match.endedAt();
        if (stakes == null || end == null || match.outcome() != Outcome.FINISHED) return match;
        for (GameInfo.Board board : stakes.leaderboards())
            Scores.count(sql, match.gameType(), Board.of(board), end, values(Board.of(board), match));
        return stakes.rated() ? match.withRatings(rate(sql, match, end)) : match;
    }

    private static Map<Integer, Ratings.Move> rate(Handle sql, MatchRecord match, Instant end) {
        Map<String, Integer> teamPlaces = new TreeMap<>();
        MatchVerdict.of(match.standings()).teams().forEach(team -> teamPlaces.put(team.name(), team.place()));
        List<RatedMatch.Finisher> finishers = recognised(match).stream()
                .map(it -> {
                    String team = teamPlaces.isEmpty() ? null : it.line.team();
                    return new RatedMatch.Finisher(
                            it.player,
                            team,
                            Objects.requireNonNull(team == null ? it.line.place() : teamPlaces.get(team)),
                            it.line.dropped());
                })
                .toList();
        Map<String, Ratings.Move> moves = Ratings.count(sql, match.gameType(), new RatedMatch(finishers));
        SortedMap<String, Long> points = new TreeMap<>();
        moves.forEach((player, move) -> points.put(player, (long) move.after()));
        Scores.count(sql, match.gameType(), Board.RATING, end, points);
        Map<Integer, Ratings.Move> byLine = new TreeMap<>();
        for (Recognised it : recognised(match)) {
            if (moves.containsKey(it.player)) byLine.put(it.line.player(), moves.get(it.player));
        }
        return byLine;
    }

    /** Quitting early would be a way to a low value. Somebody with several seats counts once, by the best. */
    private static SortedMap<String, Long> values(Board board, MatchRecord match) {
        SortedMap<String, Long> values = new TreeMap<>();
        for (Recognised it : recognised(match)) {
            Integer value = it.line.statistics().get(board.name());
            if (value != null && !(it.line.dropped() && board.isLow()))
                values.merge(it.player, (long) value, BinaryOperator.maxBy(Comparator.comparingLong(board::signed)));
        }
        return values;
    }

    private static List<Recognised> recognised(MatchRecord match) {
        return match.standings().stream()
                .flatMap(line -> Stream.ofNullable(match.people().get(line.player()))
                        .map(MatchRecord.Person::identity)
                        .filter(Objects::nonNull)
                        .map(player -> new Recognised(player, line)))
                .toList();
    }
}
