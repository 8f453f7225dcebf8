package cabinet.server.history;

import cabinet.engine.Standing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who won a match, worked out from its standings.
 *
 * @param draw whether no side came out ahead of the rest
 * @param teams best first; empty unless the result is one between teams
 */
public record MatchVerdict(boolean draw, List<Team> teams) {
    record Team(String name, int place, @Nullable Integer score) {}

    /** The best and the worst place of a team's players. */
    private record Span(
            String team, int best, int worst, @Nullable Integer score) {
        boolean isAheadOf(Span other) {
            return worst < other.best;
        }

        boolean isLevelWith(Span other) {
            return best == other.best && worst == other.worst;
        }
    }

    public static MatchVerdict of(List<Standing> standings) {
        if (standings.stream().anyMatch(line -> line.place() == null)) return new MatchVerdict(false, List.of());
        List<Team> teams = teams(standings);
        boolean draw = teams.isEmpty()
                ? standings.size() > 1 && standings.stream().allMatch(line -> placeOf(line) == 1)
                : teams.stream().filter(team -> team.place == 1).count() > 1;
        return new MatchVerdict(draw, teams);
    }

    /** Those in first place, people before bots. A draw has none. */
    List<String> winners(List<Standing> standings) {
        if (draw) return List.of();
        return withoutQuitters(standings.stream()
                        .filter(line -> Objects.equals(line.place(), 1))
                        .toList())
                .stream()
                .sorted(Comparator.comparing(Standing::bot))
                .map(Standing::name)
                .toList();
    }

    /** A game whose ranking mixes the teams is one between players, whatever they wear. */
    private static List<Team> teams(List<Standing> standings) {
        Map<String, List<Standing>> members = new LinkedHashMap<>();
        for (Standing line : standings) {
            if (line.team() != null)
                members.computeIfAbsent(line.team(), team -> new ArrayList<>()).add(line);
        }
        List<Span> spans = members.entrySet().stream()
                .map(team -> spanOf(team.getKey(), team.getValue()))
                .toList();
        List<Team> teams = new ArrayList<>();
        for (Span span : spans) {
            if (spans.stream()
                    .anyMatch(other -> !other.isAheadOf(span) && !span.isAheadOf(other) && !span.isLevelWith(other))) {
                return List.of();
            }
            int ahead =
                    (int) spans.stream().filter(other -> other.isAheadOf(span)).count();
            teams.add(new Team(span.team, ahead + 1, span.score));
        }
        teams.sort(Comparator.comparingInt(Team::place));
        return teams;
    }

    private static Span spanOf(String team, List<Standing> members) {
        var places = withoutQuitters(members).stream()
                .mapToInt(MatchVerdict::placeOf)
                .summaryStatistics();
        return new Span(team, places.getMin(), places.getMax(), members.get(0).teamScore());
    }

    /** All of them, if all quit. */
    private static List<Standing> withoutQuitters(List<Standing> lines) {
        List<Standing> stayed = lines.stream().filter(line -> !line.dropped()).toList();
        return stayed.isEmpty() ? lines : stayed;
    }

    private static int placeOf(Standing line) {
        return Objects.requireNonNull(line.place());
    }
}
