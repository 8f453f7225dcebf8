package cabinet.api;

/** Who heads the leaderboard of a statistic. */
public enum Leader {
    /** In any one match. */
    HIGHEST,
    LOWEST,
    /** Added up over their matches. */
    HIGHEST_TOTAL,
    LOWEST_TOTAL
}
