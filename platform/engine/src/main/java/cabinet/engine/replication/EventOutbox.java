package cabinet.engine.replication;

import cabinet.wire.Messages;
import cabinet.wire.PieceSender;
import cabinet.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Deque;

/** The events that one seat has not acknowledged. It outlives connections, so numbers go on across a rejoin. */
final class EventOutbox {
    static final int CAPACITY = 512;

    /** How many packets back an acknowledgement is still understood. */
    private static final int REMEMBERED_PACKETS = 256;

    private static final int HEADER_BYTES = 5;

    /** The index, subject and value, shared by every outbox that carries the event. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Entry(int number, int about, byte[] body) {}

    final PieceSender pieces = new PieceSender(body -> append(Messages.ABOUT_OTHER, body));

    private final Deque<Entry> waiting = new ArrayDeque<>();

    /** By sequence: the last event that each recent packet carried. An entry left from before names one long gone. */
    private final int[] carried = new int[REMEMBERED_PACKETS];

    private int lastNumber;
    private int lastSettled;
    private boolean overflowed;

    EventOutbox(int origin) {
        restartAfter(origin);
    }

    int lastNumber() {
        return lastNumber;
    }

    void restartAfter(int number) {
        waiting.clear();
        pieces.clear();
        lastNumber = number;
        lastSettled = number;
        overflowed = false;
    }

    void add(int about, byte[] body) {
        makeRoom();
        append(about, body);
    }

    /** For an event whose codec is large. */
    void addLarge(byte[] body) {
        makeRoom();
        pieces.add(body);
    }

    private void makeRoom() {
        if (waiting.size() + pieces.size() < CAPACITY) return;
        restartAfter(lastNumber);
        overflowed = true;
    }

    private void append(int about, byte[] body) {
        waiting.add(new Entry(++lastNumber, about, body));
    }

    /** Writes as many as fit, always from the oldest, so that any one packet keeps them in order. */
    void writeTo(WireWriter packet, int sequence, int maxBytes) {
        if (lastSettled == lastNumber) return;
        skip(sequence);
        for (Entry entry : waiting) {
            if (packet.length() + HEADER_BYTES + entry.body.length > maxBytes) return;
            boolean inPieces = entry.body.length == 0;
            if (inPieces && pieces.isSending()) return;
            packet.u8(Messages.PLATFORM)
                    .u8(inPieces ? Messages.IN_PIECES : Messages.EVENT)
                    .u8(entry.about)
                    .u16(entry.number);
            packet.bytes(entry.body, 0, entry.body.length);
            carried[sequence % REMEMBERED_PACKETS] = entry.number;
        }
    }

    /** Notes a packet that carries no events. */
    void skip(int sequence) {
        carried[sequence % REMEMBERED_PACKETS] = 0;
    }

    void arrived(int sequence, int lastSent) {
        if (lastSettled == lastNumber || lastSent - sequence >= REMEMBERED_PACKETS) return;
        int through = carried[sequence % REMEMBERED_PACKETS];
        while (!waiting.isEmpty() && waiting.element().number <= through) {
            Entry settled = waiting.remove();
            lastSettled = settled.number;
            if (settled.body.length == 0) pieces.settle();
        }
    }

    boolean isEmpty() {
        return lastSettled == lastNumber && pieces.size() == 0;
    }

    boolean overflowed() {
        return overflowed;
    }

    void reconnect() {
        pieces.restart();
        overflowed = false;
    }
}
