package cabinet.server.host;

import cabinet.server.capacity.Capacity;
import cabinet.server.cluster.DeadNodeWatch;
import cabinet.server.match.GameIds;
import cabinet.server.match.MatchListener;
import cabinet.server.match.MatchServices;
import cabinet.server.match.Matches;
import cabinet.server.match.TickClock;
import cabinet.server.match.TickTimes;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Tickets;
import cabinet.server.transport.NetworkTransports;
import java.io.IOException;

/** The game's sockets, the matches behind them, and what those cost. */
final class PlayArea {
    final Tickets tickets;
    final NetworkTransports transports;
    final Matches matches;
    final Capacity capacity;

    PlayArea(HostSettings settings, StorageArea storage, GamesArea games, Clocks clocks, ShutdownStack shutdown)
            throws IOException {
        GameIds gameIds = new GameIds();
        DroppedPackets dropped = new DroppedPackets();
        tickets = new Tickets(clocks.nanos());
        PacketIngress ingress = new PacketIngress(gameIds::seatsOf, tickets, dropped, clocks.nanos());
        transports = shutdown.add(new NetworkTransports(settings.udp(), ingress));

        MatchListener recording = games.replays.recorder().beside(games.history);
        MatchServices services = new MatchServices(
                recording,
                games.journals,
                games.saves,
                games.journals.marks(),
                transports,
                tickets,
                dropped,
                new TickTimes(),
                clocks.wall(),
                clocks.nanos(),
                TickClock.SYSTEM);
        matches = shutdown.add(new Matches(gameIds, services));
        capacity = shutdown.add(new Capacity(matches, transports.threadIds(), clocks.nanos()));
        if (settings.databaseUrl() != null) {
            shutdown.add(new DeadNodeWatch(storage.database, games.history, matches, storage.cluster));
        }
    }
}
