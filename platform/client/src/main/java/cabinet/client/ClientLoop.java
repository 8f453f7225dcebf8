package cabinet.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** A client's one thread. It reads every UDP socket, runs what other threads hand it, and beats for timers. */
final class ClientLoop implements Executor {
    private static final int BEAT_MILLIS = 25;

    private final Selector selector = Selector.open();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Thread thread = new Thread(this::run, "cabinet-client");
    private final Runnable beat;
    private volatile boolean running = true;

    ClientLoop(Runnable beat) throws IOException {
        this.beat = beat;
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        selector.wakeup();
    }

    /** On the loop's thread. */
    void whenReadable(SelectableChannel channel, Runnable read) throws IOException {
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, read);
    }

    /** Stops after the tasks handed over so far. */
    void stop() {
        execute(() -> running = false);
    }

    private void run() {
        try (selector) {
            long lastBeat = System.nanoTime();
            while (running) {
                selector.select(key -> ((Runnable) key.attachment()).run(), BEAT_MILLIS);
                for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) task.run();
                if (System.nanoTime() - lastBeat < TimeUnit.MILLISECONDS.toNanos(BEAT_MILLIS)) continue;
                lastBeat = System.nanoTime();
                beat.run();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
