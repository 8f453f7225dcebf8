package cabinet.server.match;

import java.util.concurrent.locks.LockSupport;

/** The time that matches tick by. Any thread may call. */
public interface TickClock {
    TickClock SYSTEM = new TickClock() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public void park(long nanos) {
            LockSupport.parkNanos(this, nanos);
        }
    };

    long nanos();

    /** Waits for at most this long, with this clock as the thread's blocker so that the watchdog knows it rests. */
    void park(long nanos);
}
