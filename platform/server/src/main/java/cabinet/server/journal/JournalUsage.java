package cabinet.server.journal;

/**
 * How many journals are kept, by state.
 *
 * @param bytes of those that are not live, and of the live ones on this node
 */
public record JournalUsage(long live, long asleep, long crashed, long bytes) {}
