package cabinet.engine.sim;

import cabinet.api.Codec;
import cabinet.api.Entity;
import cabinet.wire.Encoder;
import cabinet.wire.WireWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;

/** Adds up a fingerprint. Each part of the simulation puts in its own state. */
final class StateHash {
    private static final int SHOWN_BYTES = 8;

    private final WireWriter bytes = new WireWriter();

    StateHash add(long number) {
        bytes.i64(number);
        return this;
    }

    StateHash add(boolean flag) {
        return add(flag ? 1 : 0);
    }

    StateHash add(String name, Codec<?> codec, Object value) {
        Encoder.writeUnrounded(name, codec, value, bytes.string(name));
        return this;
    }

    /** In their order, which a game can see. */
    StateHash add(Collection<? extends Entity> entities) {
        add(entities.size());
        for (Entity entity : entities) bytes.varint(entity.id());
        return this;
    }

    String finish() {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes.toBytes());
            return HexFormat.of().formatHex(digest, 0, SHOWN_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
