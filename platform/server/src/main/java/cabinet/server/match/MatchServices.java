package cabinet.server.match;

import cabinet.server.saves.MatchSaves;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.Tickets;
import cabinet.server.transport.Transports;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/**
 * What all of a host's matches share.
 *
 * @param clock for the times that are recorded
 * @param nanos for how long seats are held and matches wait
 * @param tickClock for when ticks are due
 */
public record MatchServices(
        MatchListener listener,
        MatchJournal.Source journals,
        MatchSaves.Source saves,
        GameCodeMarks marks,
        Transports transports,
        Tickets tickets,
        DroppedPackets droppedPackets,
        TickTimes tickTimes,
        InstantSource clock,
        LongSupplier nanos,
        TickClock tickClock) {}
