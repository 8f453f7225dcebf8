package cabinet.server.replay;

import cabinet.server.json.Json;
import cabinet.wire.Schema;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A replay's bytes: a header, then a compressed block for each piece of the tape. It may be cut anywhere. */
public final class ReplayFile {
    private static final byte[] MAGIC = {'C', 'A', 'B', 'R', 1};
    private static final int BLOCK_HEAD_BYTES = 13;

    /** Above a keyframe of the largest world. A block that unpacks to more is damage, and counts as the cut. */
    private static final int MAX_BLOCK_BYTES = 128 << 20;

    /**
     * What a replay is played by.
     *
     * @param view the path of the browser module in the version with this hash
     * @param stayIn the endless match, if this is one person's stay in one
     */
    public record Header(
            String matchId,
            String hash,
            @Nullable String view,
            Schema schema,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String stayIn) {
        public Header(String matchId, String hash, @Nullable String view, Schema schema) {
            this(matchId, hash, view, schema, null);
        }

        public Header {
            Objects.requireNonNull(schema, "the schema is missing");
        }
    }

    record Block(boolean keyframe, int fromTick, int toTick, WireReader entries) {}

    private ReplayFile() {}

    public static void writeHeader(Header header, OutputStream out) throws IOException {
        byte[] json = Json.write(header).getBytes(StandardCharsets.UTF_8);
        out.write(new WireWriter()
                .bytes(MAGIC, 0, MAGIC.length)
                .i32(json.length)
                .bytes(json, 0, json.length)
                .toBytes());
    }

    /** Empty if the file was cut before its end. */
    static Optional<Header> readHeader(InputStream in) throws IOException {
        byte[] head = in.readNBytes(MAGIC.length + Integer.BYTES);
        if (head.length < MAGIC.length + Integer.BYTES) return Optional.empty();
        if (!Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) return Optional.empty();
        int length = WireReader.of(head).seek(MAGIC.length).i32();
        byte[] json = in.readNBytes(Math.max(0, length));
        if (json.length != length) return Optional.empty();
        return Optional.ofNullable(Json.MAPPER.readValue(json, Header.class));
    }

    /** Null at the end, or at the cut. */
    static @Nullable Block readBlock(InputStream in) throws IOException {
        WireReader head = WireReader.of(in.readNBytes(BLOCK_HEAD_BYTES));
        if (head.remaining() < BLOCK_HEAD_BYTES) return null;
        byte[] packed = in.readNBytes(Math.max(0, head.i32()));
        try (InputStream entries = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            WireReader unpacked = WireReader.of(entries.readNBytes(MAX_BLOCK_BYTES));
            return entries.read() >= 0 ? null : new Block(head.u8() == 1, head.i32(), head.i32(), unpacked);
        } catch (EOFException | ZipException cut) {
            return null;
        }
    }

    /** Writes one replay of the two parts of a stay, before and after a restart. What the restart took back is left out. */
    static void join(InputStream earlier, InputStream later, OutputStream out) throws IOException {
        writeHeader(readHeader(later).orElseThrow(), out);
        Block first = readBlock(later);
        int goesOnAt = first == null ? Integer.MAX_VALUE : first.fromTick;
        try (Compressor compressor = new Compressor()) {
            Block old = readHeader(earlier).isPresent() ? readBlock(earlier) : null;
            for (; old != null && old.toTick <= goesOnAt; old = readBlock(earlier)) compressor.write(old, out);
            if (first != null) compressor.write(first, out);
        }
        later.transferTo(out);
    }

    /** Compresses blocks with buffers that it keeps. For one thread. */
    public static final class Compressor implements AutoCloseable {
        private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        private ByteBuffer block = ByteBuffer.allocate(0);

        public void write(boolean keyframe, int fromTick, int toTick, byte[] entries, int length, OutputStream out)
                throws IOException {
            // Deflate never adds as much as this to what it cannot shrink.
            int room = BLOCK_HEAD_BYTES + length + length / 4 + 64;
            if (block.capacity() < room) block = ByteBuffer.allocate(room);
            block.clear()
                    .putInt(0)
                    .put((byte) (keyframe ? 1 : 0))
                    .putInt(fromTick)
                    .putInt(toTick);
            deflater.reset();
            deflater.setInput(entries, 0, length);
            deflater.finish();
            block.putInt(0, deflater.deflate(block));
            out.write(block.array(), 0, block.position());
        }

        private void write(Block read, OutputStream out) throws IOException {
            byte[] entries = read.entries.bytes(read.entries.remaining());
            write(read.keyframe, read.fromTick, read.toTick, entries, entries.length, out);
        }

        @Override
        public void close() {
            deflater.end();
        }
    }
}
