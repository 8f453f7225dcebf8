package cabinet.engine;

import cabinet.wire.Encoder;
import cabinet.wire.WireWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/** A fingerprint of every component of every entity, sent or not, for telling whether a seed repeats. */
final class StateHash {
    private static final int SHOWN_BYTES = 8;

    private StateHash() {}

    static String of(GameWorld world) {
        List<Column> columns = world.columns.all().stream()
                .sorted(Comparator.comparing(column -> column.component.name()))
                .toList();
        WireWriter bytes = new WireWriter().i32(world.tick());
        for (WorldEntity entity : world.entities()) {
            entity.subject().write(bytes);
            if (entity instanceof WorldPlayer player && player.target != null) bytes.varint(player.target.id());
            for (Column column : columns) {
                Object value = entity.value(column);
                if (value == null) continue;
                String name = column.component.name();
                Encoder.write(name, column.component.codec(), value, bytes.string(name));
            }
        }
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.toBytes()), 0, SHOWN_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
