package cabinet.engine.replication;

import cabinet.api.Input;
import cabinet.engine.sim.PlayerActions;
import cabinet.wire.Sizes;
import cabinet.wire.WireReader;
import java.util.Arrays;

/** One seat's value of one input, and the values that came early, as bytes in one array. */
final class InputBuffer {
    private static final int BUFFERED_TICKS = 32;

    // The places after those of the coming ticks.
    private static final int HELD = BUFFERED_TICKS;
    private static final int ARRIVING = BUFFERED_TICKS + 1;

    /** A place begins with its value's length plus one, so that 0 is no value. */
    private static final int HEAD_BYTES = 2;

    private final int placeBytes;
    private final byte[] places;
    private int meantFor;
    private boolean changed;

    InputBuffer(Input<?> input) {
        this.placeBytes = HEAD_BYTES + Sizes.maxBytes(input.codec());
        this.places = new byte[(ARRIVING + 1) * placeBytes];
    }

    /** Reads a value meant for {@code tick} when the next to run is {@code next}. */
    void offer(WireReader in, int length, int tick, int next) {
        boolean inStep = Math.abs(tick - next) < BUFFERED_TICKS;
        int place = inStep && tick > next ? tick % BUFFERED_TICKS : ARRIVING;
        setHead(place, length + 1);
        in.readInto(places, place * placeBytes + HEAD_BYTES, length);
        if (!inStep) {
            hold(ARRIVING);
        } else if (tick <= next && tick >= meantFor) {
            if (tick == next) setHead(tick % BUFFERED_TICKS, 0);
            meantFor = tick;
            hold(ARRIVING);
        }
    }

    /** Adds the value that holds in this tick to the actions, if it is news. */
    void applyAt(int tick, int person, int input, PlayerActions actions) {
        int due = tick % BUFFERED_TICKS;
        if (head(due) > 0) {
            meantFor = tick;
            hold(due);
            setHead(due, 0);
        }
        if (changed) actions.held(person, input, places, HELD * placeBytes + HEAD_BYTES, head(HELD) - 1);
        changed = false;
    }

    int readAhead(int tick) {
        return places[tick % BUFFERED_TICKS * placeBytes] + places[HELD * placeBytes];
    }

    void clear() {
        Arrays.fill(places, (byte) 0);
        changed = false;
    }

    private void hold(int place) {
        int from = place * placeBytes;
        int to = HELD * placeBytes;
        int size = HEAD_BYTES + head(place) - 1;
        if (Arrays.equals(places, from, from + size, places, to, to + size)) return;
        System.arraycopy(places, from, places, to, size);
        changed = true;
    }

    private int head(int place) {
        return (places[place * placeBytes] & 0xFF) << Byte.SIZE | (places[place * placeBytes + 1] & 0xFF);
    }

    private void setHead(int place, int head) {
        places[place * placeBytes] = (byte) (head >> Byte.SIZE);
        places[place * placeBytes + 1] = (byte) head;
    }
}
