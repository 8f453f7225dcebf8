package cabinet.script.mirror;

import cabinet.api.Codec;
import cabinet.api.Entity;
import cabinet.api.Grid;
import cabinet.api.Shape;
import cabinet.script.frame.Frame;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** A request to a realm, as it grows. */
final class NumberWriter {
    private static final int USUAL_BYTES = 8192;

    private ByteBuffer bytes = Frame.allocate(USUAL_BYTES);

    @SuppressWarnings("EnumOrdinal") // The ordinal is what goes over the pipe.
    NumberWriter item(ExchangeCode code, int id, int detail) {
        return add(code.ordinal()).add(id).add(detail);
    }

    NumberWriter add(double number) {
        if (!bytes.hasRemaining()) bytes = Frame.allocate(2 * bytes.capacity()).put(bytes.flip());
        bytes.putDouble(number);
        return this;
    }

    NumberWriter text(String text) {
        add(text.length());
        for (int i = 0; i < text.length(); i++) add(text.charAt(i));
        return this;
    }

    /** After the count of its numbers, so that the realm can pass over it. */
    void countedValue(Codec<?> codec, Object value) {
        int start = add(0).bytes.position();
        value(codec, value);
        bytes.putDouble(start - Double.BYTES, (double) (bytes.position() - start) / Double.BYTES);
    }

    /** The codec is one of {@link MirrorCodecs}. */
    void value(Codec<?> codec, Object value) {
        if (value instanceof Number number) {
            add(number.doubleValue());
        } else if (codec instanceof Shape.Struct<?> record) {
            for (int i = 0; i < record.fields().size(); i++)
                value(record.fields().get(i).codec(), ((List<?>) value).get(i));
        } else if (value instanceof Boolean flag) {
            add(flag ? 1 : 0);
        } else if (codec instanceof Shape.Maybe<?> maybe) {
            Optional<?> optional = (Optional<?>) value;
            add(optional.isPresent() ? 1 : 0);
            optional.ifPresent(present -> value(maybe.value(), present));
        } else if (codec instanceof Shape.Choice<?> choice) {
            add(choice.values().indexOf(value));
        } else if (codec instanceof Shape.Many<?> many) {
            add(((List<?>) value).size());
            for (Object element : (List<?>) value) value(many.element(), element);
        } else if (value instanceof Grid grid) {
            for (int i = 0; i < grid.width() * grid.height(); i++) add(grid.get(i % grid.width(), i / grid.width()));
        } else if (value instanceof Entity entity) {
            add(entity.id());
        } else {
            text((String) value);
        }
    }

    int count() {
        return bytes.position() / Double.BYTES;
    }

    /** All so far. It is good until the next number is added, which begins a new request. */
    ByteBuffer take() {
        ByteBuffer taken = bytes.duplicate().flip();
        bytes = taken.limit() < bytes.capacity() / 8 && bytes.capacity() > USUAL_BYTES
                ? Frame.allocate(USUAL_BYTES)
                : bytes.clear();
        return taken;
    }
}
