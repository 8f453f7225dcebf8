package cabinet.server.match;

/**
 * How close the host is to slowing its matches, from the CPU time of the threads that they wait on. CPU time, unlike
 * lateness, does not count other programs' load or a single heavy game against newcomers.
 */
final class Strain {
    /** The rest is for HTTP, reading WebSockets, replays, the collector and bursts. */
    private static final double SHARE_OF_CORES = 0.6;

    /** A courier is one thread, however many cores there are. */
    private static final double SHARE_OF_A_COURIER = 0.75;

    /** Below this, too little is running to tell what more would cost. */
    private static final double TELLING = 0.25;

    /** How much of each new reading is taken in, so that one busy second turns nobody away. */
    private static final double SMOOTHING = 0.25;

    /**
     * One reading. Work is in player-ticks a second, if every place were filled.
     *
     * @param cores used by the threads of the matches and by the couriers
     */
    record Reading(double cores, double busiestCourier, long runningWork) {}

    private final int processors;
    private volatile double strain;
    private volatile long runningWork;

    Strain(int processors) {
        this.processors = processors;
    }

    /** From one thread, a few times a second. Returns the share of the capacity that is surely free. */
    double take(Reading reading) {
        double now =
                Math.max(reading.cores / (processors * SHARE_OF_CORES), reading.busiestCourier / SHARE_OF_A_COURIER);
        double before = strain;
        strain = before + SMOOTHING * (now - before);
        runningWork = reading.runningWork;
        return Math.max(0, 1 - Math.max(now, strain));
    }

    /** Whether the host would be past its capacity with this much work in all, waiting matches included. */
    boolean isTooMuch(long work) {
        return strain >= 1 || (strain >= TELLING && runningWork > 0 && strain * work / runningWork >= 1);
    }
}
