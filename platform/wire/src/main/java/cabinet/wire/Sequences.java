package cabinet.wire;

/** Arithmetic on counters that travel as their low 16 bits. */
public final class Sequences {
    private Sequences() {}

    /** How far {@code a} is ahead of {@code b}; negative when behind. */
    public static int ahead(int a, int b) {
        return (short) (a - b);
    }

    /** The full number with these low bits that is closest to {@code near}. */
    public static int unwrap(int low, int near) {
        return near + ahead(low, near);
    }
}
