package cabinet.server.transport;

import cabinet.server.seat.SeatConnection;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One tick's packets for one transport. The match's thread fills it; from {@link #seal} it is the transport's. */
final class PacketBatch implements Runnable {
    private final Transport transport;
    private final List<SeatConnection> connections = new ArrayList<>();
    private final WireWriter bytes = new WireWriter();
    private int[] ends = new int[16];
    private volatile boolean away;

    @SuppressWarnings("UnusedVariable") // Written so that the loads behind it stay.
    private long readAhead;

    PacketBatch(Transport transport) {
        this.transport = transport;
    }

    boolean isAway() {
        return away;
    }

    void add(SeatConnection connection, byte[] packet, int length) {
        if (connections.size() == ends.length) ends = Arrays.copyOf(ends, 2 * ends.length);
        ends[connections.size()] = bytes.bytes(packet, 0, length).length();
        connections.add(connection);
    }

    /** Ends the filling. Returns false if there is nothing to hand over. */
    boolean seal() {
        away = !connections.isEmpty();
        return away;
    }

    void hand() {
        transport.execute(this);
    }

    /** On the transport's thread. */
    @Override
    public void run() {
        try {
            // A short loop fetches all the addresses from memory at once; the long one would wait for each in turn.
            for (int i = 0; i < connections.size(); i++)
                readAhead += connections.get(i).peer().endpoint();
            for (int i = 0, start = 0; i < connections.size(); start = ends[i++]) {
                SeatConnection connection = connections.get(i);
                if (!connection.isClosed()) transport.write(connection.peer(), bytes.array(), start, ends[i] - start);
            }
            transport.flush();
        } finally {
            connections.clear();
            bytes.clear();
            away = false;
        }
    }
}
