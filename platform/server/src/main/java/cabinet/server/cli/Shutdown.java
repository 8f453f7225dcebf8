package cabinet.server.cli;

import cabinet.server.host.Host;
import cabinet.server.match.LiveMatch;
import java.io.PrintWriter;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The first SIGTERM or Ctrl-C lets matches finish, up to a deadline if there is one; a second waits no longer. */
final class Shutdown {
    /** With nobody connected for this long, there is nobody to wait for. */
    private static final int DESERTED_SECONDS = 5;

    private static final int LOOKS_PER_SECOND = 5;

    private final Semaphore signals = new Semaphore(0);
    private final PrintWriter out;

    Shutdown(PrintWriter out) {
        this.out = out;
        for (String name : List.of("TERM", "INT")) catchSignal(name);
    }

    /** Returns when it is time to close the host. */
    void await(Host host, Duration deadline) throws InterruptedException {
        signals.acquire();
        if (deadline.toSeconds() <= 0) return;
        host.drain();
        if (hasPlayers(host)) {
            out.printf(
                    "Letting running matches finish, for up to %d s. Signal again to suspend them now.%n",
                    deadline.toSeconds());
            out.flush();
        }
        int deserted = 0;
        for (long left = deadline.toSeconds() * LOOKS_PER_SECOND;
                left > 0 && host.matches().all().stream().anyMatch(Shutdown::endsByItself);
                left--) {
            deserted = hasPlayers(host) ? 0 : deserted + 1;
            if (deserted > DESERTED_SECONDS * LOOKS_PER_SECOND) return;
            if (signals.tryAcquire(1000 / LOOKS_PER_SECOND, TimeUnit.MILLISECONDS)) return;
            host.drain();
        }
    }

    /** A room may wait for its start for an hour, and loses nothing by being suspended. */
    private static boolean endsByItself(LiveMatch match) {
        return match.hasStarted() || match.isPublic();
    }

    private static boolean hasPlayers(Host host) {
        return host.matches().all().stream()
                .flatMap(match -> match.seats().seats().stream())
                .anyMatch(seat -> !seat.isSpectator() && seat.connection() != null);
    }

    /**
     * A shutdown hook cannot see a second signal. The JDK's supported way, sun.misc.Signal, is reached by reflection
     * because naming it draws a compiler warning that cannot be suppressed.
     */
    private void catchSignal(String name) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            var release = MethodHandles.publicLookup().bind(signals, "release", MethodType.methodType(void.class));
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(release, 0, signal)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this Java cannot catch signals; it needs the jdk.unsupported module", e);
        }
    }
}
