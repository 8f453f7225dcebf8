package cabinet.wire;

import cabinet.api.Shape;

/** How a whole number is laid out: the narrowest form that holds both ends of its range. */
enum Width {
    U8(1),
    I8(1),
    U16(2),
    I16(2),
    I32(4);

    final int bytes;

    Width(int bytes) {
        this.bytes = bytes;
    }

    static Width of(Shape.Range range) {
        if (range.min() >= 0) return upTo(range.max());
        if (range.min() >= Byte.MIN_VALUE && range.max() <= Byte.MAX_VALUE) return I8;
        return range.min() >= Short.MIN_VALUE && range.max() <= Short.MAX_VALUE ? I16 : I32;
    }

    static Width upTo(int max) {
        return max <= 0xFF ? U8 : max <= 0xFFFF ? U16 : I32;
    }

    void write(int value, WireWriter out) {
        switch (bytes) {
            case 1 -> out.u8(value);
            case 2 -> out.u16(value);
            default -> out.i32(value);
        }
    }

    int read(WireReader in) {
        return switch (this) {
            case U8 -> in.u8();
            case I8 -> in.i8();
            case U16 -> in.u16();
            case I16 -> (short) in.u16();
            case I32 -> in.i32();
        };
    }
}
