package cabinet.server.matchmaking;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Who plays whom: the closest ratings, within a range that widens as somebody waits. It keeps nothing, and has no clock. */
final class Pairing {
    private static final int FIRST_RANGE = 50;
    private static final int WIDENING_EACH_SECOND = 15;

    /** From then on, anybody will do. */
    private static final int UNLIMITED_AFTER_SECONDS = 60;

    record Candidate(String id, int rating, long waitedSeconds) {}

    private Pairing() {}

    /** How far apart the ratings in a match may be for somebody who has waited this long. Empty for any distance. */
    static Optional<Integer> rangeAfter(long seconds) {
        return seconds < UNLIMITED_AFTER_SECONDS
                ? Optional.of(FIRST_RANGE + WIDENING_EACH_SECOND * (int) seconds)
                : Optional.empty();
    }

    /** Whoever has waited longest is served first. Each group comes team by team. */
    static List<List<Candidate>> groups(List<Candidate> waiting, int size, int teams) {
        Comparator<Candidate> order = Comparator.comparingInt(Candidate::rating).thenComparing(Candidate::id);
        List<Candidate> left = new ArrayList<>(waiting.stream().sorted(order).toList());
        List<List<Candidate>> groups = new ArrayList<>();
        Set<Candidate> taken = new HashSet<>();
        for (Candidate next : waiting.stream()
                .sorted(Comparator.comparingLong(Candidate::waitedSeconds).reversed())
                .toList()) {
            if (left.size() < size) break;
            if (taken.contains(next)) continue;
            List<Candidate> closest = closestTo(Collections.binarySearch(left, next, order), left, size);
            if (spread(closest) > rangeAfter(next.waitedSeconds).orElse(Integer.MAX_VALUE)) continue;
            groups.add(teams > 1 ? balanced(closest, teams) : List.copyOf(closest));
            taken.addAll(closest);
            closest.clear();
        }
        return groups;
    }

    /** A view of the narrowest run of neighbours that has this one in it. */
    private static List<Candidate> closestTo(int index, List<Candidate> byRating, int size) {
        int first = Math.max(0, index - size + 1);
        List<Candidate> best = byRating.subList(first, first + size);
        for (int from = first + 1; from <= Math.min(index, byRating.size() - size); from++) {
            List<Candidate> run = byRating.subList(from, from + size);
            if (spread(run) < spread(best)) best = run;
        }
        return best;
    }

    private static int spread(List<Candidate> byRating) {
        return byRating.get(byRating.size() - 1).rating - byRating.get(0).rating;
    }

    /** The best who is left goes to the weakest team that has room, and then pairs swap for as long as that evens things. */
    private static List<Candidate> balanced(List<Candidate> byRating, int count) {
        List<List<Candidate>> teams = new ArrayList<>();
        for (int i = 0; i < count; i++) teams.add(new ArrayList<>());
        for (int i = byRating.size() - 1; i >= 0; i--) {
            Collections.min(
                            teams,
                            Comparator.<List<Candidate>>comparingInt(List::size).thenComparingInt(Pairing::strength))
                    .add(byRating.get(i));
        }
        Comparator<List<Candidate>> byStrength = Comparator.comparingInt(Pairing::strength);
        for (boolean swapped = true; swapped; )
            swapped = swap(Collections.max(teams, byStrength), Collections.min(teams, byStrength));
        return teams.stream().flatMap(List::stream).toList();
    }

    private static boolean swap(List<Candidate> strong, List<Candidate> weak) {
        int gap = strength(strong) - strength(weak);
        for (int i = 0; i < strong.size(); i++) {
            for (int j = 0; j < weak.size(); j++) {
                int moved = strong.get(i).rating - weak.get(j).rating;
                if (moved <= 0 || moved >= gap) continue;
                strong.set(i, weak.set(j, strong.get(i)));
                return true;
            }
        }
        return false;
    }

    private static int strength(List<Candidate> team) {
        return team.stream().mapToInt(Candidate::rating).sum();
    }
}
