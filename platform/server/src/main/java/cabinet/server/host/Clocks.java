package cabinet.server.host;

import java.time.InstantSource;
import java.util.function.LongSupplier;

/**
 * The host's clocks.
 *
 * @param wall for the times that are recorded
 * @param nanos for reservations, rooms and rate limits
 */
record Clocks(InstantSource wall, LongSupplier nanos) {}
