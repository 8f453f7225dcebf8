package cabinet.server.transport;

import io.netty.channel.EventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SelectStrategy;
import io.netty.channel.SelectStrategyFactory;
import io.netty.util.IntSupplier;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** One Netty thread, which reads its sockets in batches: waking for each packet would cost more than reading it. */
final class SocketLoop implements Executor {
    /** After reading, the thread lets more arrive for this long. A task ends the wait. */
    private static final long GATHER_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    final EventLoop events;
    private final Thread thread;

    /** Only the loop's own thread touches it. */
    private boolean gathers;

    SocketLoop(String name, Function<SelectStrategyFactory, IoHandlerFactory> io) {
        // It samples buffers by taking stack traces; the soak benchmark watches direct memory instead.
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        ThreadFactory named = task -> new FastThreadLocalThread(task, name);
        events = new MultiThreadIoEventLoopGroup(1, named, io.apply(() -> this::beforeSelecting)).next();
        thread = CompletableFuture.supplyAsync(Thread::currentThread, events).join();
    }

    long threadId() {
        return thread.getId();
    }

    /** On the loop's thread, when a socket has been read empty. */
    void gather() {
        gathers = true;
    }

    /** A task that comes after {@link #close} is dropped. */
    @Override
    public void execute(Runnable task) {
        if (events.isShuttingDown()) return;
        events.execute(task);
        if (LockSupport.getBlocker(thread) == this) LockSupport.unpark(thread);
    }

    /** Runs the tasks that are queued, so that the last packets go out, and closes the sockets. */
    void close() {
        CompletableFuture.runAsync(() -> {}, this)
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
        events.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private int beforeSelecting(IntSupplier selectNow, boolean hasTasks) throws Exception {
        if (hasTasks) return selectNow.get();
        if (gathers) LockSupport.parkNanos(this, GATHER_NANOS);
        gathers = false;
        return SelectStrategy.SELECT;
    }
}
