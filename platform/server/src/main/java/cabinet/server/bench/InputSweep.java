package cabinet.server.bench;

import cabinet.api.Codec;
import cabinet.api.Shape;
import cabinet.wire.CodecJson;
import cabinet.wire.Encoder;
import cabinet.wire.Messages;
import cabinet.wire.Schema;
import cabinet.wire.WireWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A game's first held input, swung to and fro through its range. One swing is encoded ahead of time. */
final class InputSweep {
    /** About four seconds at 30 ticks a second. */
    private static final int STEPS = 126;

    private static final double REACH = 0.9;

    private final List<Object> values;
    private final List<byte[]> encoded;

    InputSweep(Schema schema) {
        Optional<Codec<?>> codec = schema.inputs().stream().findFirst().map(input -> CodecJson.parse(input.codec()));
        values = IntStream.range(0, codec.isEmpty() ? 0 : STEPS)
                .mapToObj(step -> valueAt(codec.orElseThrow(), (1 + REACH * Math.sin(2 * Math.PI * step / STEPS)) / 2))
                .toList();
        encoded = values.stream()
                .map(value -> {
                    WireWriter out = new WireWriter();
                    Encoder.write("input", codec.orElseThrow(), value, out);
                    return out.toBytes();
                })
                .toList();
    }

    Optional<Object> value(int step) {
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(step % STEPS));
    }

    void write(int step, int tick, WireWriter packet) {
        if (encoded.isEmpty()) return;
        byte[] value = encoded.get(step % STEPS);
        Messages.platform(Messages.HELD, packet).u8(0).u16(tick).bytes(value, 0, value.length);
    }

    private static Object valueAt(Codec<?> codec, double share) {
        if (codec instanceof Shape.Range range)
            return (int) Math.round(range.min() + share * ((double) range.max() - range.min()));
        if (codec instanceof Shape.Real real) return real.min() + share * (real.max() - real.min());
        if (codec instanceof Shape.Bool) return share > 0.5;
        if (codec instanceof Shape.Choice<?> choice)
            return choice.values().get((int) (share * choice.values().size()));
        if (codec instanceof Shape.Struct<?> struct) {
            return struct.build()
                    .apply(struct.fields().stream()
                            .map(field -> valueAt(field.codec(), share))
                            .toArray());
        }
        if (codec instanceof Shape.Maybe<?> maybe) return Optional.of(valueAt(maybe.value(), share));
        if (codec instanceof Shape.Many<?>) return List.of();
        return codec instanceof Shape.Text ? "" : 1;
    }
}
