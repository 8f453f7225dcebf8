package cabinet.script.runner;

import cabinet.engine.RemoteWorldLost;
import cabinet.script.frame.Failure;
import cabinet.script.frame.Frame;
import cabinet.script.frame.FrameJson;
import cabinet.script.frame.FrameKind;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A process that runs the realms of one plugin version. It works on one call at a time, whose thread writes the request and
 * reads the reply. So there is no thread in between, and whatever befalls the process, it is known whose code was running.
 */
final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

    /** A call that is under way. Each is another object. */
    static final class Call {
        /** Null while no script's code runs. */
        final @Nullable Realm realm;

        final Duration limit;

        /** What the host has spent on its questions. */
        final AtomicLong hostNanos = new AtomicLong();

        Call(@Nullable Realm realm, Duration limit) {
            this.realm = realm;
            this.limit = limit;
        }
    }

    final RunnerProcess process;
    final RunnerLimits limits;
    final RunnerMemory memory;
    final Set<Realm> realms = ConcurrentHashMap.newKeySet();
    /** Without the loading of scripts, which is over once a match plays. */
    final AtomicLong cpuMicros = new AtomicLong();

    volatile @Nullable Call running;

    private final ReentrantLock turn = new ReentrantLock(true);
    private final AtomicReference<@Nullable RunnerDeath> death = new AtomicReference<>();
    private boolean started;

    Runner(RunnerProcess process, RunnerLimits limits, RunnerMemory.Elsewhere elsewhere) {
        this.process = process;
        this.limits = limits;
        this.memory = new RunnerMemory(this, elsewhere);
    }

    boolean isAlive() {
        return death.get() == null && process.isAlive();
    }

    Frame call(Realm realm, Frame request) {
        turn.lock();
        try {
            realm.requireOpen();
            if (!started) memory.noteStart(converse(null, null, realm));
            started = true;
            Frame reply = converse(request, realm, realm);
            if (request.kind() != FrameKind.OPEN) cpuMicros.addAndGet(reply.cpuMicros());
            memory.noteCall(realm, reply);
            if (reply.kind() == FrameKind.FAILED) throw failureIn(reply);
            realm.requireOpen();
            return reply;
        } finally {
            turn.unlock();
        }
    }

    void close(Realm realm) {
        Call call = running;
        if (call != null && realm.equals(call.realm)) condemn(new RunnerDeath(realm, Realm.STOPPED));
        turn.lock();
        try {
            drop(realm);
        } catch (RemoteWorldLost | RealmFailure gone) {
            // So is the realm.
        } finally {
            turn.unlock();
        }
    }

    /** The caller has the turn. */
    void drop(Realm realm) {
        if (realms.remove(realm) && started) converse(Frame.of(FrameKind.CLOSE, realm.id, ""), null, null);
    }

    /** The caller has the turn. */
    Frame collectGarbage() {
        return converse(Frame.of(FrameKind.COLLECT, 0, ""), null, null);
    }

    /** Ends the process. It does not block, and only the first cause counts. */
    void condemn(RunnerDeath cause) {
        if (!die(cause)) return;
        if (cause.guilty() == null) process.kill();
        else process.killAfterLastWords();
    }

    private boolean die(RunnerDeath cause) {
        boolean first = death.compareAndSet(null, cause);
        long innocent =
                realms.stream().filter(realm -> !realm.equals(cause.guilty())).count();
        if (first && innocent > 0)
            LOG.warn("A script runner is gone, and its other matches ({}) are resumed: {}", innocent, cause.cause());
        return first;
    }

    /**
     * @param request null to wait for the runner's start
     * @param working the realm whose code is to run
     * @param caller the realm to which a failure is to be explained
     */
    private Frame converse(@Nullable Frame request, @Nullable Realm working, @Nullable Realm caller) {
        RunnerDeath known = death.get();
        if (known != null) throw known.explainTo(caller, "");
        boolean defining = request != null && request.kind() == FrameKind.OPEN;
        Call call = new Call(working, defining ? limits.define() : limits.tick());
        running = call;
        try {
            if (request != null) process.send(request);
            return awaitReply(call);
        } catch (ProtocolException e) {
            die(new RunnerDeath(working, "its runner answered nonsense: " + e.getMessage()));
            process.kill();
        } catch (IOException e) {
            die(RunnerDeath.of(process.exit(), working, limits));
        } finally {
            running = null;
        }
        throw Objects.requireNonNull(death.get())
                .explainTo(caller, process.exit().lastWords());
    }

    private Frame awaitReply(Call call) throws IOException {
        while (true) {
            Frame frame = process.receive();
            if (frame.kind() == FrameKind.DONE || frame.kind() == FrameKind.FAILED) return frame;
            if (call.realm == null || (frame.kind() != FrameKind.ASK && frame.kind() != FrameKind.LOG))
                throw new ProtocolException("a frame of kind " + frame.kind() + " out of turn");
            long began = System.nanoTime();
            if (frame.kind() == FrameKind.LOG) call.realm.listener.log(frame.text());
            else process.send(Frame.of(FrameKind.ANSWER, call.realm.id, call.realm.listener.answer(frame.text())));
            call.hostNanos.addAndGet(System.nanoTime() - began);
        }
    }

    private static RealmFailure failureIn(Frame reply) {
        try {
            Failure failure = FrameJson.MAPPER.readValue(reply.text(), Failure.class);
            return new RealmFailure(String.valueOf(failure.message()), String.valueOf(failure.stack()));
        } catch (JsonProcessingException | NullPointerException e) {
            return new RealmFailure("its runner answered nonsense: a failure that cannot be read", "");
        }
    }
}
