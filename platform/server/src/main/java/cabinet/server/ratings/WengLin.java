package cabinet.server.ratings;

import java.util.Arrays;
import java.util.List;

/**
 * The Plackett-Luce form of Weng and Lin's "A Bayesian Approximation Method for Online Ranking" (2011), algorithm 4, with the
 * constants that the package openskill has.
 */
public final class WengLin {
    /** How much one performance differs from a side's skill. */
    private static final double BETA = 25.0 / 6;

    /** Added to each uncertainty before each match, so that a rating never stops moving. */
    private static final double TAU = 25.0 / 300;

    /** The least share of a variance that one match leaves. */
    private static final double KAPPA = 0.0001;

    /** A player or a team, and its place. A lower place is better, and equals have drawn. */
    public record Side(List<Rating> members, int place) {}

    private final List<Side> sides;
    private final double[] variances;
    private final double spread;

    /** By side: its odds of winning; those of all that did no better; and how many share its place. */
    private final double[] odds;

    private final double[] oddsFromHere;
    private final int[] ties;

    public WengLin(List<Side> sides) {
        this.sides = sides;
        variances = sides.stream()
                .mapToDouble(side ->
                        side.members.stream().mapToDouble(WengLin::variance).sum())
                .toArray();
        spread = Math.sqrt(Arrays.stream(variances).sum() + sides.size() * BETA * BETA);
        double[] skills = sides.stream()
                .mapToDouble(
                        side -> side.members.stream().mapToDouble(Rating::mu).sum())
                .toArray();
        // Only their ratios count, and this keeps those of large teams finite.
        double best = Arrays.stream(skills).max().orElse(0);
        odds = Arrays.stream(skills)
                .map(skill -> Math.exp((skill - best) / spread))
                .toArray();
        oddsFromHere = new double[sides.size()];
        ties = new int[sides.size()];
        for (int q = 0; q < sides.size(); q++) {
            for (int i = 0; i < sides.size(); i++) {
                if (sides.get(i).place >= sides.get(q).place) oddsFromHere[q] += odds[i];
                if (sides.get(i).place == sides.get(q).place) ties[q]++;
            }
        }
    }

    /** The ratings of this side's members after the match. */
    public List<Rating> after(int side) {
        double surprise = 0;
        double information = 0;
        for (int q = 0; q < sides.size(); q++) {
            if (sides.get(q).place > sides.get(side).place) continue;
            double chance = odds[side] / oddsFromHere[q];
            surprise += ((q == side ? 1 : 0) - chance) / ties[q];
            information += chance * (1 - chance) / ties[q];
        }
        double step = surprise / spread;
        double narrowing = information * Math.sqrt(variances[side]) / (spread * spread * spread);
        return sides.get(side).members.stream()
                .map(before -> {
                    double variance = variance(before);
                    return new Rating(
                            before.mu() + variance * step,
                            Math.sqrt(variance * Math.max(1 - variance * narrowing, KAPPA)),
                            before.played() + 1);
                })
                .toList();
    }

    private static double variance(Rating rating) {
        return rating.sigma() * rating.sigma() + TAU * TAU;
    }
}
