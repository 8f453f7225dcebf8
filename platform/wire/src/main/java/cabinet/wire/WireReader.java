package cabinet.wire;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reusable cursor over bytes. Reading past their end throws {@link MalformedException}. */
public final class WireReader {
    private byte[] bytes = {};
    private int position;
    private int limit;

    /** The position just after the last boolean; another shares its byte only if nothing came between. */
    private int flagsEnd = -1;

    private int flagCount;

    public static WireReader of(byte[] bytes) {
        return new WireReader().over(bytes, 0, bytes.length);
    }

    public WireReader over(byte[] source, int offset, int length) {
        bytes = source;
        limit = offset + length;
        return seek(offset);
    }

    public WireReader seek(int to) {
        position = to;
        endValue();
        return this;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return limit - position;
    }

    public int i8() {
        return bytes[take(1)];
    }

    public int u8() {
        return i8() & 0xFF;
    }

    public int u16() {
        int at = take(2);
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }

    public int i32() {
        return u16() << 16 | u16();
    }

    public long i64() {
        return (long) i32() << 32 | Integer.toUnsignedLong(i32());
    }

    public int varint() {
        long value = 0;
        for (int count = 0; count < 5; count++) {
            int group = u8();
            value = value << 7 | (group & 0x7F);
            if (value > Integer.MAX_VALUE) break;
            if (group < 0x80) return (int) value;
        }
        throw new MalformedException("a varint is too long");
    }

    public boolean bool() {
        if (flagsEnd != position || flagCount == Byte.SIZE) {
            flagsEnd = take(1) + 1;
            flagCount = 0;
        }
        return (bytes[position - 1] >> flagCount++ & 1) == 1;
    }

    public String string(int maxBytes) {
        int count = u16();
        if (count > maxBytes) throw new MalformedException("a string is too long");
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes, take(count), count))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new MalformedException("a string is not UTF-8");
        }
    }

    public byte[] bytes(int count) {
        int from = take(count);
        return Arrays.copyOfRange(bytes, from, from + count);
    }

    public void readInto(byte[] target, int offset, int count) {
        System.arraycopy(bytes, take(count), target, offset, count);
    }

    /** Moves all that is left to the writer. */
    public void drainTo(WireWriter out) {
        int count = remaining();
        out.bytes(bytes, take(count), count);
    }

    void endValue() {
        flagsEnd = -1;
    }

    private int take(int count) {
        if (count > remaining()) throw new MalformedException("the bytes end too soon");
        position += count;
        return position - count;
    }
}
