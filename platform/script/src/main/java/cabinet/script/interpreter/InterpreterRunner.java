package cabinet.script.interpreter;

import cabinet.script.frame.Failure;
import cabinet.script.frame.Frame;
import cabinet.script.frame.FrameJson;
import cabinet.script.frame.FrameKind;
import cabinet.script.frame.Opening;
import java.io.EOFException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.jspecify.annotations.Nullable;

/** The process: a realm for each match, and frames on standard input and output. */
public final class InterpreterRunner {
    private static final Duration TIME_FOR_LAST_WORDS = Duration.ofMillis(800);

    private final HostPipe host = new HostPipe();
    private final Engine engine = InterpretedRealm.newEngine();
    private final Map<Integer, InterpretedRealm> realms = new HashMap<>();
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final CountDownLatch spoken = new CountDownLatch(1);
    private PluginFileSystem files = new PluginFileSystem("", host);
    private long reportedNanos;

    private volatile @Nullable InterpretedRealm running;
    private volatile boolean exiting;

    private InterpreterRunner() {}

    public static void main(String[] arguments) throws IOException {
        Locale.setDefault(Locale.US);

        Thread watch = new Thread(InterpreterRunner::dieWithTheHost, "host-watch");
        watch.setDaemon(true);
        watch.start();
        InterpreterRunner runner = new InterpreterRunner();
        Runtime.getRuntime().addShutdownHook(new Thread(runner::tellWhereTheScriptIs));
        try {
            runner.serve();
        } catch (EOFException hostIsGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Loads the classes that a runner's start needs, for Java to archive. */
    public static void rehearse() {
        try (Engine engine = InterpretedRealm.newEngine()) {
            InterpretedRealm.warmUp(engine);
        }
    }

    private void serve() throws IOException {
        InterpretedRealm.warmUp(engine);
        System.gc();
        finish(FrameKind.DONE, Frame.allocate(0));
        while (true) {
            Frame request = host.receive();
            try {
                finish(FrameKind.DONE, work(request));
            } catch (PolyglotException thrown) {
                Failure failure = Objects.requireNonNull(running).explain(thrown);
                if (exiting || InterpretedRealm.ranOutOfMemory(thrown)) sayLastWords(failure);
                finish(
                        FrameKind.FAILED,
                        Frame.of(FrameKind.FAILED, 0, FrameJson.write(failure)).payload());
            } finally {
                running = null;
            }
        }
    }

    private ByteBuffer work(Frame request) throws IOException {
        switch (request.kind()) {
            case RUN -> {
                InterpretedRealm realm = Objects.requireNonNull(realms.get(request.subject()));
                running = realm;
                return realm.run(request.payload());
            }
            case OPEN -> open(request.subject(), FrameJson.MAPPER.readValue(request.text(), Opening.class));
            case CLOSE -> {
                InterpretedRealm realm = realms.remove(request.subject());
                if (realm != null) realm.close();
            }
            default -> System.gc();
        }
        return Frame.allocate(0);
    }

    private void open(int id, Opening opening) {
        if (!files.plugin.equals(opening.plugin())) files = new PluginFileSystem(opening.plugin(), host);
        InterpretedRealm realm = new InterpretedRealm(engine, files);
        realms.put(id, realm);
        running = realm;
        realm.open(opening, host);
    }

    private void finish(FrameKind kind, ByteBuffer payload) throws IOException {
        long inUse = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        long nanos = threads.getCurrentThreadCpuTime();
        host.reply(new Frame(kind, (int) (inUse / 1024), (int) ((nanos - reportedNanos) / 1000), payload));
        reportedNanos = nanos;
    }

    /** It does not return. A heap that has been full may have left the engine in any state. */
    private void sayLastWords(Failure failure) {
        System.err.println(failure.message() + "\n" + failure.stack());
        spoken.countDown();
        if (!exiting) Runtime.getRuntime().halt(1);
        while (true) LockSupport.park();
    }

    private void tellWhereTheScriptIs() {
        exiting = true;
        InterpretedRealm realm = running;
        if (realm == null) return;
        realm.interrupt(TIME_FOR_LAST_WORDS.dividedBy(2));
        try {
            var unused = spoken.await(TIME_FOR_LAST_WORDS.toMillis() / 2, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A script in an endless loop would never find its input closed, so this thread finds standard error closed. */
    private static void dieWithTheHost() {
        do {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            System.err.write(0);
        } while (!System.err.checkError());
        Runtime.getRuntime().halt(0);
    }
}
