package cabinet.engine;

/**
 * One person's time in an endless match, which has ended.
 *
 * @param standing their place among those who were there at that moment
 * @param among how many those were, with the bots
 */
public record Stay(int person, Standing standing, int among, int fromTick, int toTick) {}
