package cabinet.wire;

/** The numbers of the sealed packets that have been opened lately. */
final class ReplayWindow {
    /** No sender loses so many in a row. The bound turns a blind forger away before any decrypting. */
    private static final long MOST_AHEAD = 1 << 20;

    private long newest;
    /** Bit 0 is for the newest, bit 1 for the number before, and so on. */
    private long seen;

    boolean admits(long number) {
        if (seen == 0) return true;
        long behind = newest - number;
        return behind < 0 ? -behind <= MOST_AHEAD : behind < Long.SIZE && (seen >>> behind & 1) == 0;
    }

    void add(long number) {
        if (number > newest) {
            seen = number - newest < Long.SIZE ? seen << (number - newest) : 0;
            newest = number;
        }
        seen |= 1L << (newest - number);
    }
}
