package cabinet.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reusable, growing buffer of big-endian numbers and packed booleans. */
public final class WireWriter {
    private byte[] bytes = new byte[64];
    private int length;

    /** The length just after the last boolean; another shares its byte only if nothing came between. */
    private int flagsEnd = -1;

    private int flagCount;

    public WireWriter clear() {
        length = 0;
        endValue();
        return this;
    }

    public WireWriter u8(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
        return this;
    }

    public WireWriter u16(int value) {
        reserve(2);
        bytes[length++] = (byte) (value >> 8);
        bytes[length++] = (byte) value;
        return this;
    }

    public WireWriter i32(int value) {
        return u16(value >> 16).u16(value);
    }

    public WireWriter i64(long value) {
        return i32((int) (value >> 32)).i32((int) value);
    }

    public WireWriter varint(int value) {
        if (value >>> 7 == 0) return u8(value);
        for (int shift = 28; shift > 0; shift -= 7) {
            if (value >>> shift != 0) u8(0x80 | (value >>> shift));
        }
        return u8(value & 0x7F);
    }

    public WireWriter bool(boolean value) {
        if (flagsEnd != length || flagCount == Byte.SIZE) {
            u8(0);
            flagsEnd = length;
            flagCount = 0;
        }
        if (value) bytes[length - 1] |= (byte) (1 << flagCount);
        flagCount++;
        return this;
    }

    public WireWriter string(String value) {
        byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
        return u16(utf8.length).bytes(utf8, 0, utf8.length);
    }

    public WireWriter bytes(byte[] source, int offset, int count) {
        reserve(count);
        System.arraycopy(source, offset, bytes, length, count);
        length += count;
        return this;
    }

    public int length() {
        return length;
    }

    /** The buffer itself, good up to {@link #length} and until the next write. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    void endValue() {
        flagsEnd = -1;
    }

    private void reserve(int count) {
        if (length + count > bytes.length) bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + count));
    }
}
