package cabinet.engine;

/**
 * A person whose seat the rules want taken.
 *
 * @param atJoin true if they were refused and never became a player, false if they are dismissed
 * @param reason one short line, which may be empty
 */
public record TurnedAway(int person, boolean atJoin, String reason) {}
