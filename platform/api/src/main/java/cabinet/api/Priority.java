package cabinet.api;

/**
 * How often a system's changes are sent, and so who wins when a viewer's budget is short. It is not an execution
 * order.
 */
public record Priority(int everyTicks) {
    public static final Priority HIGH = new Priority(1);
    public static final Priority MEDIUM = new Priority(3);
    public static final Priority LOW = new Priority(15);

    public Priority {
        if (everyTicks < 1 || everyTicks > 1000) {
            throw new IllegalArgumentException("a priority sends every 1 to 1000 ticks, not " + everyTicks);
        }
    }
}
