package cabinet.script.runner;

import cabinet.engine.RemoteTime;
import cabinet.engine.RemoteWorldLost;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts runners as matches need them, and ends those that are idle. A runner serves one plugin version for as long as it has
 * a realm, and is then free for any. Any thread may call; nothing waits for a runner under this object's lock.
 */
public final class RunnerPool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunnerPool.class);
    private static final Duration KEPT_IDLE = Duration.ofSeconds(20);
    private static final int MAX_FOR_A_VERSION =
            Math.max(2, Runtime.getRuntime().availableProcessors());

    // A runner works on one core, and its matches wait for each other. Past either of these, a version gets another.
    private static final double BUSY_CORES = 0.3;
    private static final int MANY_REALMS = 50;

    /** Node 20 never frees a realm whose modules import each other, so a runner takes only this many in its life. */
    private static final int MAX_REALMS_EVER = 100;

    private static final int LOOKS_IN_A_SECOND = 10;

    /** A runner, and what the pool knows of it. */
    private static final class Entry {
        final Runner runner;
        final RunnerWatch watch;
        String version = "";
        /** The lesser of the last two seconds, so that cold code does not look like load. */
        double cores;

        double coresLastSecond;
        int idleLooks;
        int realmsEver;

        Entry(Runner runner) {
            this.runner = runner;
            this.watch = new RunnerWatch(runner);
        }

        void endSecond() {
            double used = runner.cpuMicros.getAndSet(0) / 1e6;
            cores = Math.min(used, coresLastSecond);
            coresLastSecond = used;
        }

        boolean isWorn() {
            return realmsEver >= MAX_REALMS_EVER;
        }

        /** 1 or more once it should take no more. */
        double load() {
            return Math.max(cores / BUSY_CORES, (double) runner.realms.size() / MANY_REALMS)
                    + (runner.memory.isFull() ? MANY_REALMS : 0);
        }
    }

    private final RunnerProgram program;
    private final RunnerLimits limits;
    private final List<Entry> entries = new ArrayList<>();
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "runner-watch");
        thread.setDaemon(true);
        return thread;
    });

    /** Null while there is no runner. */
    private @Nullable ScheduledFuture<?> rounds;

    private int looks;
    private int lastRealm;

    public RunnerPool(RunnerProgram program, RunnerLimits limits) {
        this.program = program;
        this.limits = limits;
    }

    /** The realm has yet to be opened. */
    public synchronized Realm reserve(String version, Realm.Listener listener, RemoteTime time) {
        if (watcher.isShutdown()) throw new RemoteWorldLost("the host is shutting down");
        entries.removeIf(entry -> !entry.runner.isAlive());
        Entry entry = choose(version).orElseGet(this::start);
        entry.version = version;
        entry.realmsEver++;
        Realm realm = new Realm(++lastRealm, entry.runner, listener, time);
        entry.runner.realms.add(realm);
        return realm;
    }

    @Override
    public synchronized void close() {
        watcher.shutdownNow();
        for (Entry entry : entries) entry.runner.condemn(new RunnerDeath(null, "the host is shutting down"));
    }

    private Optional<Entry> choose(String version) {
        // A debugger stays attached to one process, through every reload.
        if (program.isDebugged()) return entries.stream().findFirst();
        List<Entry> own = serving(version);
        return own.stream()
                .min(Comparator.comparingDouble(Entry::load))
                .filter(least -> least.load() < 1 || own.size() >= MAX_FOR_A_VERSION)
                .or(() -> entries.stream()
                        .filter(entry ->
                                entry.runner.realms.isEmpty() && !entry.runner.memory.isFull() && !entry.isWorn())
                        .findFirst());
    }

    private List<Entry> serving(String version) {
        return entries.stream()
                .filter(entry -> entry.version.equals(version) && !entry.runner.realms.isEmpty() && !entry.isWorn())
                .toList();
    }

    private Entry start() {
        Entry entry;
        try {
            entry = new Entry(new Runner(new RunnerProcess(program, limits), limits, this::hasRoomBeside));
        } catch (IOException e) {
            throw new RemoteWorldLost(program.name() + " cannot be started: " + e.getMessage());
        }
        entries.add(entry);
        long millis = RunnerWatch.BETWEEN_LOOKS.toMillis();
        if (rounds == null && !program.isDebugged())
            rounds = watcher.scheduleWithFixedDelay(this::makeRound, millis, millis, TimeUnit.MILLISECONDS);
        return entry;
    }

    private synchronized boolean hasRoomBeside(Runner full) {
        List<Entry> others = entries.stream()
                .filter(entry -> entry.runner.equals(full))
                .flatMap(entry -> serving(entry.version).stream())
                .filter(entry -> !entry.runner.equals(full))
                .toList();
        return others.size() + 1 < MAX_FOR_A_VERSION
                || others.stream().anyMatch(entry -> !entry.runner.memory.isFull());
    }

    private synchronized void makeRound() {
        boolean wholeSecond = ++looks % LOOKS_IN_A_SECOND == 0;
        for (Entry entry : entries) {
            look(entry);
            if (wholeSecond) entry.endSecond();
            entry.idleLooks = entry.runner.realms.isEmpty() ? entry.idleLooks + 1 : 0;
            if (entry.idleLooks > KEPT_IDLE.dividedBy(RunnerWatch.BETWEEN_LOOKS))
                entry.runner.condemn(new RunnerDeath(null, "its runner was idle"));
        }
        entries.removeIf(entry -> !entry.runner.isAlive());
        if (!entries.isEmpty() || rounds == null) return;
        rounds.cancel(false);
        rounds = null;
    }

    /** An error must not end the rounds, on which every limit of time depends. */
    private static void look(Entry entry) {
        try {
            entry.watch.look();
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.warn("A script runner could not be watched", e);
        }
    }
}
