package cabinet.breakout99;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Bot;
import cabinet.api.GameType;
import cabinet.engine.PackageFiles;
import cabinet.engine.Resources;
import cabinet.engine.Standing;
import cabinet.engine.match.BotMatch;
import cabinet.engine.rules.Game;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Seeded matches of 99 bots. {@code -Dmatches=200} plays the full set; each test prints its figures. */
class BalanceTest {
    record Finish(int seat, double skill, int place, int seconds) {}

    static final int MATCHES = Integer.getInteger("matches", 12);
    static final List<Double> lengths = new ArrayList<>();
    static final List<Finish> finishes = new ArrayList<>();
    static final Map<Power, Integer> fired = new EnumMap<>(Power.class);

    @BeforeAll
    static void playMatches() {
        for (int seed = 1; seed <= MATCHES; seed++) play(seed);
        lengths.sort(null);
    }

    /** The game as shipped, with a note taken of each bot's skill and of each power-up that leaves a hand. */
    private static void play(int seed) {
        List<Double> skills = new ArrayList<>();
        GameType observed = rules -> {
            new Breakout99().define(rules);
            rules.bots(random -> {
                skills.add(random.nextDouble());
                return counting(new Rival(random, skills.get(skills.size() - 1)));
            });
        };
        try (Resources resources = new Resources()) {
            Game game = Game.define(observed, PackageFiles.beside(Breakout99.class), resources);
            BotMatch.Report report = new BotMatch(game, seed, Map.of(), () -> 0).run();
            lengths.add(report.gameSeconds());
            for (Standing standing : report.standings()) {
                int seat = standing.player() - 1;
                finishes.add(new Finish(
                        seat,
                        skills.get(seat),
                        standing.place(),
                        standing.statistics().get("Seconds")));
            }
        }
    }

    private static Bot counting(Rival rival) {
        Power[] held = {null};
        return (world, me, controls) -> {
            Power now = me.has(Powers.HELD) ? me.get(Powers.HELD) : null;
            if (held[0] != null && now == null && Standings.isIn(me)) fired.merge(held[0], 1, Integer::sum);
            held[0] = now;
            rival.play(world, me, controls);
        };
    }

    @Test
    void theMedianMatchLastsThreeToSixMinutesAndNoneOverTen() {
        double median = lengths.get(MATCHES / 2);
        System.out.printf(
                "length: %.0f s to %.0f s, median %.0f s%n", lengths.get(0), lengths.get(MATCHES - 1), median);
        assertThat(median).isBetween(180.0, 360.0);
        assertThat(lengths.get(MATCHES - 1)).isLessThanOrEqualTo(600);
    }

    @Test
    void everyMatchGivesEachPlaceOnce() {
        List<Integer> places =
                IntStream.range(0, 99 * MATCHES).mapToObj(i -> i % 99 + 1).toList();
        assertThat(finishes).extracting(Finish::place).isEqualTo(places);
    }

    @Test
    void nobodyIsOutInTheFirstFifteenSeconds() {
        int[] survived = finishes.stream().mapToInt(Finish::seconds).sorted().toArray();
        System.out.printf("survival: at least %d s, median %d s%n", survived[0], survived[survived.length / 2]);
        assertThat(survived[0]).isGreaterThanOrEqualTo(15);
    }

    @Test
    void everyPowerUpIsUsed() {
        System.out.println("fired: " + fired);
        assertThat(fired).containsOnlyKeys(Power.values());
    }

    @Test
    void strongerBotsPlaceBetter() {
        double correlation = correlationWithPlace(Finish::skill);
        System.out.printf("skill and place: r = %.3f%n", correlation);
        assertThat(correlation).isLessThan(-0.5);
    }

    @Test
    void theSeatDoesNotPredictThePlace() {
        double correlation = correlationWithPlace(Finish::seat);
        System.out.printf("seat and place: r = %.3f%n", correlation);
        double threeStandardErrors = 3 / Math.sqrt(finishes.size());
        assertThat(Math.abs(correlation)).isLessThan(threeStandardErrors);
    }

    private static double correlationWithPlace(ToDoubleFunction<Finish> trait) {
        return covariance(trait, Finish::place)
                / Math.sqrt(covariance(trait, trait) * covariance(Finish::place, Finish::place));
    }

    private static double covariance(ToDoubleFunction<Finish> a, ToDoubleFunction<Finish> b) {
        return mean(finish -> a.applyAsDouble(finish) * b.applyAsDouble(finish)) - mean(a) * mean(b);
    }

    private static double mean(ToDoubleFunction<Finish> value) {
        return finishes.stream().mapToDouble(value).average().orElseThrow();
    }
}
