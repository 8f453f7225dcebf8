package cabinet.server.match;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** A clock that moves only when a test moves it. */
final class ManualClock implements TickClock {
    private final Map<Thread, Long> dueByThread = new ConcurrentHashMap<>();
    private volatile long now;

    @Override
    public long nanos() {
        return now;
    }

    @Override
    public void park(long nanos) {
        long due = now + nanos;
        dueByThread.put(Thread.currentThread(), due);
        while (now < due) LockSupport.park(this);
        dueByThread.remove(Thread.currentThread());
    }

    /** How many threads wait for a time that is yet to come. */
    long waiting() {
        return dueByThread.values().stream().filter(due -> due > now).count();
    }

    /** The first time that a thread waits for, unless the given one comes before. */
    long nextDue(long latest) {
        return dueByThread.values().stream().filter(due -> due > now).reduce(latest, Math::min);
    }

    void moveTo(long time) {
        now = time;
        dueByThread.keySet().forEach(LockSupport::unpark);
    }
}
