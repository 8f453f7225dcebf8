package cabinet.wire;

/** Why no seat was given: the error byte of a user ID. */
public enum JoinError {
    UNKNOWN_GAME_TYPE(1),
    UNKNOWN_PROTOCOL(2),
    MATCH_FULL(3),
    NO_FREE_GAME_ID(4),
    BAD_REQUEST(5),
    UNKNOWN_MATCH(6),
    ALREADY_STARTED(7),
    OVER_LIMIT(8),
    NOT_ALLOWED(9),
    UNAVAILABLE(10);

    private final int code;

    JoinError(int code) {
        this.code = code;
    }

    /** The user ID that a refusal carries. */
    public int userId() {
        return code << 24;
    }
}
