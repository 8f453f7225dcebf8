package cabinet.engine;

import cabinet.api.Input;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One player's value of one input, and the values that came early. */
final class HeldInput {
    static final int BUFFERED_TICKS = 32;

    final Input<?> input;
    private final @Nullable Object[] early = new Object[BUFFERED_TICKS];
    private Object value;
    private int meantFor;

    HeldInput(Input<?> input) {
        this.input = input;
        this.value = ownInitial();
    }

    Object value() {
        return value;
    }

    /** Takes a value meant for {@code tick} when the next to run is {@code next}. */
    void offer(Object offered, int tick, int next) {
        if (Math.abs(tick - next) >= BUFFERED_TICKS) {
            value = offered;
        } else if (tick > next) {
            early[tick % BUFFERED_TICKS] = offered;
        } else if (tick >= meantFor) {
            if (tick == next) early[tick % BUFFERED_TICKS] = null;
            value = offered;
            meantFor = tick;
        }
    }

    void advanceTo(int tick) {
        Object due = early[tick % BUFFERED_TICKS];
        if (due != null) offer(due, tick, tick);
    }

    int readAhead(int tick) {
        return meantFor + (early[tick % BUFFERED_TICKS] instanceof Integer ? 1 : 0);
    }

    void reset() {
        Arrays.fill(early, null);
        value = ownInitial();
    }

    /** All players of all matches share the declared value, so one that could be changed is decoded as input is. */
    private Object ownInitial() {
        Object shared = input.initial();
        if (!Mutability.allowsMutable(input.codec()) || !Mutability.isMutable(shared)) return shared;
        WireWriter bytes = new WireWriter();
        Encoder.write(input.name(), input.codec(), shared, bytes);
        return Decoder.read(input.codec(), WireReader.of(bytes.toBytes()), Decoder.IDS);
    }
}
