package cabinet.engine.replication;

/** Lets one seat say a few lines at once, and then one a second. */
final class ChatLimit {
    private static final int BURST = 5;

    private final int tickRate;

    /** The tick by which all the lines so far have been paid for. */
    private long paidBy = Long.MIN_VALUE;

    ChatLimit(int tickRate) {
        this.tickRate = tickRate;
    }

    boolean take(int tick) {
        long next = Math.max(paidBy, tick) + tickRate;
        if (next - tick > (long) BURST * tickRate) return false;
        paidBy = next;
        return true;
    }
}
