package cabinet.server.match;

/**
 * How far a running match's thread has come, by which its cost is measured.
 *
 * @param remoteCpuNanos what a script's runner has spent on it
 * @param ticks the regular ones, and those by which an abandoned match is hurried to its end
 */
public record TickProgress(long threadId, long remoteCpuNanos, long regularTicks, long ticks) {}
