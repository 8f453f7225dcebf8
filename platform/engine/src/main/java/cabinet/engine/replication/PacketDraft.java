package cabinet.engine.replication;

import cabinet.engine.rules.Channel;
import cabinet.wire.Messages;
import cabinet.wire.Packets;
import cabinet.wire.WireWriter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The records chosen for one packet. They come entity by entity, and leave sorted into messages that share a header. */
final class PacketDraft {
    /** System, function, player byte and count. */
    private static final int MESSAGE_HEADER_BYTES = 4;

    private static final int MAX_RECORDS_PER_MESSAGE = 255;

    /** A channel's records are there or gone, and about the viewer, their target or another. */
    private static final int SUBJECTS = 3;

    private static final int KINDS_PER_CHANNEL = 2 * SUBJECTS;

    // Each record takes at least a byte, and a draft is overfilled by a packet at most before that is taken back.
    private final @Nullable Link[] links = new Link[2 * Packets.MAX_BYTES];
    private final int[] kinds = new int[links.length];

    /** By kind of message. */
    private final int[] counts;

    private int size;
    private int bytes;

    PacketDraft(int channels) {
        this.counts = new int[channels * KINDS_PER_CHANNEL];
    }

    /** With a message to itself. */
    static int mostBytes(Link link) {
        return MESSAGE_HEADER_BYTES + link.record.size(link.visible);
    }

    int size() {
        return size;
    }

    /** With their headers. */
    int bytes() {
        return bytes;
    }

    Link get(int index) {
        return Objects.requireNonNull(links[index]);
    }

    void add(Link link, int about) {
        int kind = link.record.channel.index() * KINDS_PER_CHANNEL + (link.visible ? 0 : SUBJECTS) + about;
        links[size] = link;
        kinds[size++] = kind;
        bytes += cost(link, kind, counts[kind]++);
    }

    void takeBackTo(int earlierSize) {
        while (size > earlierSize) {
            size--;
            bytes -= cost(get(size), kinds[size], --counts[kinds[size]]);
            links[size] = null;
        }
    }

    /** Empties the draft into the packet. */
    void writeTo(WireWriter packet) {
        for (int first = 0; first < size; first++) {
            int kind = kinds[first];
            for (int i = first, written = 0; counts[kind] > 0; i++) {
                if (kinds[i] != kind) continue;
                Link link = get(i);
                if (written++ % MAX_RECORDS_PER_MESSAGE == 0) beginMessage(link, kind, packet);
                link.record.writeTo(packet, isPresent(kind));
                counts[kind]--;
            }
        }
        Arrays.fill(links, 0, size, null);
        size = 0;
        bytes = 0;
    }

    private void beginMessage(Link link, int kind, WireWriter packet) {
        Channel channel = link.record.channel;
        packet.u8(channel.system()).u8(channel.function() + (isPresent(kind) ? 0 : Messages.GONE));
        packet.u8(kind % SUBJECTS).u8(Math.min(counts[kind], MAX_RECORDS_PER_MESSAGE));
    }

    private static int cost(Link link, int kind, int othersOfItsKind) {
        int header = othersOfItsKind % MAX_RECORDS_PER_MESSAGE == 0 ? MESSAGE_HEADER_BYTES : 0;
        return header + link.record.size(isPresent(kind));
    }

    private static boolean isPresent(int kind) {
        return kind % KINDS_PER_CHANNEL < SUBJECTS;
    }
}
