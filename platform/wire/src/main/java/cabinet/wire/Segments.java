package cabinet.wire;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * A large component's value, cut into records. Only those that change are sent, and they arrive one by one, so the first is
 * a head with the whole's length and checksum. It also has the first two bytes, which in a list are the count: adding to a
 * list then changes only the head and the end.
 */
public final class Segments {
    public static final int BYTES = 256;

    private static final int IN_HEAD_BYTES = 2;
    private static final int MAX_COUNT = 1 + Messages.MAX_LARGE_BYTES / BYTES;

    private final Map<Integer, byte[]> arrived = new HashMap<>();

    /** How many records a value of this length takes. */
    public static int countFor(int length) {
        return 1 + (Math.max(0, length - IN_HEAD_BYTES) + BYTES - 1) / BYTES;
    }

    /** Writes what follows a record's index. One past the value's end is empty. */
    public static WireWriter write(int index, byte[] whole, int length, WireWriter out) {
        if (index == 0) {
            int first = Math.min(length, IN_HEAD_BYTES);
            return out.varint(2 * Integer.BYTES + first)
                    .i32(length)
                    .i32(checksum(whole, length))
                    .bytes(whole, 0, first);
        }
        int start = Math.min(length, IN_HEAD_BYTES + (index - 1) * BYTES);
        int count = Math.min(BYTES, length - start);
        return out.varint(count).bytes(whole, start, count);
    }

    /** Takes a record from its index on. */
    public void read(WireReader in, boolean gone) {
        int index = in.varint();
        if (index >= MAX_COUNT) throw new MalformedException("a segment is past the largest value");
        if (gone) arrived.remove(index);
        else arrived.put(index, in.bytes(in.varint()));
    }

    public boolean isEmpty() {
        return arrived.isEmpty();
    }

    public boolean hasHead() {
        return arrived.containsKey(0);
    }

    /** Empty while what has arrived is not all of one value. */
    public Optional<byte[]> join() {
        byte[] first = arrived.get(0);
        if (first == null) return Optional.empty();
        WireReader head = WireReader.of(first);
        int length = head.i32();
        int checksum = head.i32();
        WireWriter whole = new WireWriter().bytes(first, head.position(), head.remaining());
        for (int index = 1; whole.length() < length; index++) {
            byte[] segment = arrived.get(index);
            if (segment == null) return Optional.empty();
            whole.bytes(segment, 0, segment.length);
        }
        return whole.length() == length && checksum(whole.array(), length) == checksum
                ? Optional.of(whole.toBytes())
                : Optional.empty();
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
