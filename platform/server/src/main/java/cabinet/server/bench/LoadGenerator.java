package cabinet.server.bench;

import cabinet.wire.Admission;
import cabinet.wire.Schema;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The generator: every load client on one thread. Input goes out in one burst for each group and tick, the groups
 * spread evenly over the tick, on a clock that does not drift.
 */
public final class LoadGenerator implements AutoCloseable {
    private static final int SCRATCH_BYTES = 64 * 1024;

    private final Selector selector = Selector.open();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final ByteBuffer scratch = ByteBuffer.allocateDirect(SCRATCH_BYTES);
    private final WireWriter out = new WireWriter();
    private final List<List<LoadClient>> groups;
    private final InputSweep sweep;
    private final double slotNanos;
    private TrafficCounts counts = new TrafficCounts();
    private volatile boolean running = true;

    public LoadGenerator(Schema schema, int groupCount, int inputsPerSecond) throws IOException {
        groups = IntStream.range(0, groupCount)
                .<List<LoadClient>>mapToObj(group -> new ArrayList<>())
                .toList();
        sweep = new InputSweep(schema);
        slotNanos = (double) TimeUnit.SECONDS.toNanos(1) / inputsPerSecond / groupCount;
        new Thread(this::run, "load").start();
    }

    /** Connects a client to its seat. */
    public void add(int group, Admission seat) throws IOException {
        LoadClient client = new LoadClient(seat, sweep);
        Consumer<ByteBuffer> receiver = packet -> client.receive(packet, System.nanoTime(), counts);
        Runnable read = () -> {
            try {
                client.socket.read(scratch, receiver);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        tasks.add(() -> groups.get(group).add(client));
        client.socket.channel().configureBlocking(false).register(selector, SelectionKey.OP_READ, read);
    }

    /** Has every client go on sending, but read nothing more. */
    public void stopReading() {
        tasks.add(() -> selector.keys().forEach(key -> key.interestOps(0)));
    }

    /** Returns the counts so far and begins anew. Throws if any client has lost its seat. */
    public TrafficCounts takeCounts() throws IOException {
        Supplier<TrafficCounts> swap = () -> {
            TrafficCounts taken = counts;
            counts = new TrafficCounts();
            return taken;
        };
        try {
            return (TrafficCounts) CompletableFuture.anyOf(CompletableFuture.supplyAsync(swap, tasks::add), stopped)
                    .join();
        } catch (CompletionException e) {
            throw new IOException(String.valueOf(e.getCause()).replaceFirst("^([\\w.]+: )+", ""), e);
        }
    }

    @Override
    public void close() throws IOException {
        running = false;
        stopped.exceptionally(failure -> null).join();
        for (SelectionKey key : selector.keys()) key.channel().close();
        selector.close();
    }

    private void run() {
        Consumer<SelectionKey> read = key -> ((Runnable) key.attachment()).run();
        try {
            long start = System.nanoTime();
            for (long slot = 0; running; slot++) {
                for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) task.run();
                for (LoadClient client : groups.get((int) (slot % groups.size()))) client.send(out, scratch, counts);
                long due = start + (long) ((slot + 1) * slotNanos);
                if (due - System.nanoTime() <= 0) selector.selectNow(read);
                for (long wait = due - System.nanoTime(); wait > 0; wait = due - System.nanoTime()) {
                    selector.select(read, Math.max(1, TimeUnit.NANOSECONDS.toMillis(wait)));
                }
            }
            stopped.complete(null);
        } catch (IOException | RuntimeException e) {
            stopped.completeExceptionally(e);
        }
    }
}
