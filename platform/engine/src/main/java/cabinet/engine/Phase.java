package cabinet.engine;

/** Where a match is in its life. */
public enum Phase {
    WAITING,
    RUNNING,
    ENDED
}
