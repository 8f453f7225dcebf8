package cabinet.server.match;

import cabinet.engine.replication.PacketSink;
import cabinet.engine.replication.Viewer;
import cabinet.server.seat.Seat;
import cabinet.server.seat.SeatConnection;
import cabinet.server.transport.Outbox;
import org.jspecify.annotations.Nullable;

/** A seat joined to its viewer in the engine, as the match's thread last saw it. */
final class SeatedViewer implements PacketSink {
    /** A seat's last event is saved whenever it has had this many more. */
    private static final int EVENTS_BETWEEN_SAVES = 1024;

    /** A client ignores an event that is not newer than its last, so a resumed match skips all that it may have had. */
    private static final int EVENTS_SKIPPED = 4 * EVENTS_BETWEEN_SAVES;

    final Seat seat;
    final Viewer viewer;
    final boolean spectator;

    /** A datagram peer is always open and ready, and is not asked. */
    final boolean overUdp;

    private final Outbox outbox;
    private final MatchStatsCounter stats;

    @Nullable
    SeatConnection connection;

    private @Nullable Integer chosenTeam;
    private int eventsFrom;

    boolean heard;
    int silentTicks;

    SeatedViewer(Seat seat, Viewer viewer, Outbox outbox, MatchStatsCounter stats) {
        this.seat = seat;
        this.spectator = seat.isSpectator();
        this.overUdp = seat.isOverUdp();
        this.viewer = viewer;
        this.outbox = outbox;
        this.stats = stats;
        viewer.limitPacketsTo(seat.request().protocol().packetBytes());
    }

    /** Tells the engine of a choice of team, and of a drop, a connection, or both. One that is not admitted counts as none. */
    void catchUp(boolean admitted) {
        Integer team = seat.chosenTeam();
        if (team != null && !team.equals(chosenTeam) && !seat.request().placed()) viewer.chooseTeam(team);
        chosenTeam = team;
        SeatConnection current = admitted ? seat.connection() : null;
        if (current == connection) return;
        connection = current;
        silentTicks = 0;
        if (current == null) viewer.drop();
        else viewer.connect();
    }

    /** For a seat that an earlier host gave out. */
    void skipEarlierEvents() {
        eventsFrom = seat.savedLastEvent() + EVENTS_SKIPPED;
        viewer.countEventsFrom(eventsFrom);
    }

    /** Skipped numbers are not saved until one is used, or restarts alone would carry them out of a client's range. */
    boolean hasUnsavedEvents() {
        return viewer.lastEvent() != eventsFrom && viewer.lastEvent() - seat.savedLastEvent() >= EVENTS_BETWEEN_SAVES;
    }

    void send() {
        if (connection != null && (overUdp || connection.peer().isReady()) && outbox.open()) viewer.send(this);
    }

    @Override
    public void accept(byte[] bytes, int length) {
        if (connection == null) return;
        outbox.add(connection, bytes, length);
        stats.sent(length);
    }
}
