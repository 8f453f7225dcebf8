package cabinet.server.ratings;

/**
 * What is believed of somebody's skill: a normal distribution.
 *
 * @param played how many matches have moved it
 */
public record Rating(double mu, double sigma, int played) {
    public static final Rating FIRST = new Rating(25, 25.0 / 3, 0);

    private static final int FIRST_POINTS = 1000;
    private static final int POINTS_FOR_EACH_MU = 40;

    /** As people are shown it. */
    public int points() {
        return (int) Math.round(FIRST_POINTS + POINTS_FOR_EACH_MU * (mu - FIRST.mu));
    }

    Rating withPoints(int points) {
        return new Rating(FIRST.mu + (double) (points - FIRST_POINTS) / POINTS_FOR_EACH_MU, sigma, played);
    }
}
