package cabinet.server.match;

import cabinet.server.seat.Drops;
import cabinet.server.seat.Tickets;
import cabinet.server.transport.Couriers;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/**
 * What all of a host's matches share.
 *
 * @param clock for the times that are recorded
 * @param nanos for how long seats are held and matches wait; the pace of ticks is always real time
 */
public record Venue(
        Chronicle chronicle,
        Couriers couriers,
        Tickets tickets,
        Drops drops,
        TickTimes tickTimes,
        InstantSource clock,
        LongSupplier nanos) {}
