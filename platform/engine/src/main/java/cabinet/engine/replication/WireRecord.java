package cabinet.engine.replication;

import cabinet.engine.interest.Sighting;
import cabinet.engine.rules.Channel;
import cabinet.engine.sim.WorldEntity;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** One component (or grid chunk) of one entity as bytes: encoded once, copied to every viewer linked to it. */
public final class WireRecord {
    public final Channel channel;
    public final WorldEntity entity;

    /** The links of the viewers who may see this now. */
    final List<Link> links = new ArrayList<>(2);

    /** All that its system sends about its entity, this record included. They share the list. */
    final List<WireRecord> siblings;

    /** Over all viewers. It is mostly 0, which saves looking for each one's link. */
    int unsettledLinks;

    /** False once any link has been sent since the last change. Until then a further change need touch none. */
    boolean allLinksDirty;
    /** For the {@link RecordListener} to note that it has a change in hand. */
    public boolean noted;

    /** How many of the bytes name the record. They alone are sent when it is gone. */
    private final int nameLength;

    private byte[] bytes;
    private int length;

    WireRecord(Channel channel, WorldEntity entity, byte[] name, List<WireRecord> siblings) {
        this.channel = channel;
        this.entity = entity;
        this.nameLength = name.length;
        this.bytes = name;
        this.length = name.length;
        this.siblings = siblings;
        siblings.add(this);
    }

    /** Takes a newly encoded value and, if the bytes differ, queues it for every linked viewer and says so. */
    boolean update(byte[] value, int offset, int count) {
        if (Arrays.equals(bytes, nameLength, length, value, offset, offset + count)) return false;
        length = nameLength + count;
        if (length > bytes.length) bytes = Arrays.copyOf(bytes, length);
        System.arraycopy(value, offset, bytes, nameLength, count);
        if (!allLinksDirty) {
            for (int i = 0; i < links.size(); i++) links.get(i).markDirty();
            allLinksDirty = true;
        }
        return true;
    }

    /** Of a record whose audience is listed. */
    Sighting sighting() {
        return Objects.requireNonNull(Objects.requireNonNull(SentSlot.of(entity, channel)).sighting);
    }

    int readAhead() {
        return bytes[0] + links.size();
    }

    public int size(boolean present) {
        return present ? length : nameLength;
    }

    public void writeTo(WireWriter out, boolean present) {
        out.bytes(bytes, 0, size(present));
    }

    void link(Link link) {
        link.indexInRecord = links.size();
        links.add(link);
    }

    void unlink(Link link) {
        Link last = links.remove(links.size() - 1);
        if (last == link) return;
        links.set(link.indexInRecord, last);
        last.indexInRecord = link.indexInRecord;
    }

    void hideFromAll() {
        while (!links.isEmpty()) links.get(links.size() - 1).downlink.hide(this);
    }
}
