package cabinet.server.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.matchmaking.Pairing.Candidate;
import cabinet.server.ratings.RatedMatch;
import cabinet.server.ratings.Rating;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A thousand players of known skill go through the real pairing and ratings. docs/performance.md has what this prints. */
class RankedSeasonTest {
    private static final int PLAYERS = 1000;
    private static final int MATCHES_EACH = 30;
    private static final int MATCH_SECONDS = 180;
    private static final int LONGEST_REST_SECONDS = 1200;

    private final Random random = new Random(1);

    // By player.
    private final double[] skill = IntStream.range(0, PLAYERS)
            .mapToDouble(i -> 25 + 25.0 / 3 * random.nextGaussian())
            .toArray();
    private final int[] queuesAt = random.ints(PLAYERS, 0, LONGEST_REST_SECONDS).toArray();
    private final Map<String, Rating> ratings = new HashMap<>();

    /** Of each player after their thirtieth match. They play on, so that the last to get there have opponents. */
    private final Map<Integer, Double> judged = new HashMap<>();

    private final List<Long> waits = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"2, 0, 0.90", "8, 0, 0.92", "8, 2, 0.82"})
    void ratingsPutPlayersInOrderAndNobodyWaitsLong(int size, int teams, double leastInOrder) {
        for (int i = 0; i < PLAYERS; i++) ratings.put("" + i, Rating.FIRST);
        for (int second = 0; judged.size() < PLAYERS; second++) {
            for (List<Candidate> group : Pairing.groups(waitingAt(second), size, teams)) play(group, teams, second);
        }

        waits.sort(null);
        double inOrder = shareOfPairsInOrder();
        System.out.printf(
                "%d players in %d teams: %.1f%% of pairs in order; waits of %d s (median), %d s (p95), %d s (longest)%n",
                size,
                teams,
                100 * inOrder,
                waits.get(waits.size() / 2),
                waits.get(waits.size() * 95 / 100),
                waits.get(waits.size() - 1));
        assertThat(inOrder).isGreaterThan(leastInOrder);
        assertThat(waits.get(waits.size() - 1)).isLessThan(120);
    }

    @Test
    void teamsAreBalanced() {
        List<Candidate> waiting = IntStream.of(1400, 1390, 1000, 990, 980, 600)
                .mapToObj(rating -> new Candidate("" + rating, rating, 99))
                .toList();

        List<Candidate> group = Pairing.groups(waiting, 6, 2).get(0);

        assertThat(List.of(group.subList(0, 3), group.subList(3, 6)))
                .extracting(team -> team.stream().mapToInt(Candidate::rating).sum())
                .containsExactlyInAnyOrder(3000, 3360);
    }

    @Test
    void theClosestArePairedAndTheRangeWidens() {
        assertThat(pairs(0, 1000, 1300, 1040)).containsExactly(List.of(1000, 1040));
        assertThat(pairs(16, 1000, 1300)).isEmpty();
        assertThat(pairs(17, 1000, 1300)).hasSize(1);
        assertThat(pairs(60, 0, 9000)).hasSize(1);
    }

    private static List<List<Integer>> pairs(int waited, int... ratings) {
        return Pairing.groups(
                        IntStream.of(ratings)
                                .mapToObj(rating -> new Candidate("" + rating, rating, waited))
                                .toList(),
                        2,
                        0)
                .stream()
                .map(group -> group.stream().map(Candidate::rating).toList())
                .toList();
    }

    private List<Candidate> waitingAt(int second) {
        return IntStream.range(0, PLAYERS)
                .filter(i -> queuesAt[i] <= second)
                .mapToObj(i -> new Candidate("" + i, ratings.get("" + i).points(), second - queuesAt[i]))
                .toList();
    }

    /** A performance is a skill and some luck, as much as the model expects. A team's is the sum. */
    private void play(List<Candidate> group, int teams, int second) {
        int each = teams == 0 ? 1 : group.size() / teams;
        double[] performance = new double[group.size() / each];
        for (int i = 0; i < group.size(); i++)
            performance[i / each] += skill[Integer.parseInt(group.get(i).id())] + 25.0 / 6 * random.nextGaussian();
        List<Integer> order = IntStream.range(0, performance.length)
                .boxed()
                .sorted(Comparator.comparingDouble(side -> -performance[side]))
                .toList();
        ratings.putAll(new RatedMatch(IntStream.range(0, group.size())
                        .mapToObj(i -> new RatedMatch.Finisher(
                                group.get(i).id(),
                                teams == 0 ? null : "Team " + i / each,
                                order.indexOf(i / each),
                                false))
                        .toList())
                .after(ratings));
        for (Candidate candidate : group) {
            int player = Integer.parseInt(candidate.id());
            queuesAt[player] = second + MATCH_SECONDS + random.nextInt(LONGEST_REST_SECONDS);
            waits.add(candidate.waitedSeconds());
            if (ratings.get(candidate.id()).played() == MATCHES_EACH)
                judged.put(player, ratings.get(candidate.id()).mu());
        }
    }

    private double shareOfPairsInOrder() {
        long inOrder = 0;
        for (int a = 0; a < PLAYERS; a++) {
            for (int b = 0; b < a; b++) inOrder += (skill[a] > skill[b]) == (judged.get(a) > judged.get(b)) ? 1 : 0;
        }
        return inOrder / (PLAYERS * (PLAYERS - 1) / 2.0);
    }
}
