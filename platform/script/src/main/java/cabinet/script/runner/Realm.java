package cabinet.script.runner;

import cabinet.engine.RemoteTime;
import cabinet.engine.RemoteWorldLost;
import cabinet.script.frame.Frame;
import cabinet.script.frame.FrameJson;
import cabinet.script.frame.FrameKind;
import cabinet.script.frame.Opening;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One match's place in a runner. One thread at a time calls it, and any may close it. A call throws {@link RealmFailure} if
 * the match is at fault, and {@link RemoteWorldLost} if it is not.
 */
public final class Realm implements AutoCloseable {
    static final String STOPPED = "the script was stopped";

    /** Hears from the script in the middle of a call, on the caller's thread. */
    public interface Listener {
        /** Both are JSON. */
        String answer(String question);

        void log(String line);
    }

    /** The numbers that a realm sent back, and the processor time that the runner took for them. */
    public record Reply(ByteBuffer numbers, long cpuNanos) {}

    final int id;
    final Listener listener;

    /** By how much its calls have raised the runner's memory. Garbage counts, so this only tells whom to weigh first. */
    long allocatedKibibytes;

    private final Runner runner;
    private final RemoteTime time;

    /** What every call throws once it is set. */
    private final AtomicReference<@Nullable RuntimeException> end = new AtomicReference<>();

    Realm(int id, Runner runner, Listener listener, RemoteTime time) {
        this.id = id;
        this.runner = runner;
        this.listener = listener;
        this.time = time;
    }

    public void open(Opening opening) {
        call(Frame.of(FrameKind.OPEN, id, FrameJson.write(opening)));
    }

    public Reply run(ByteBuffer numbers) {
        return call(new Frame(FrameKind.RUN, id, 0, numbers));
    }

    /** It may wait for another match's call, and ends the runner if this one is in the middle of its own. */
    @Override
    public void close() {
        end(new RealmFailure(STOPPED, ""));
        runner.close(this);
    }

    /** Only the first counts. */
    void end(RuntimeException cause) {
        end.compareAndSet(null, cause);
    }

    void requireOpen() {
        RuntimeException cause = end.get();
        if (cause != null) throw cause;
    }

    private Reply call(Frame request) {
        long cpuNanos = 0;
        time.beginWait();
        try {
            Frame reply = runner.call(this, request);
            cpuNanos = 1000L * Math.max(0, reply.cpuMicros());
            return new Reply(reply.payload(), cpuNanos);
        } finally {
            time.endWait(cpuNanos);
        }
    }
}
