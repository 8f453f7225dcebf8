package cabinet.wire;

/** The four bytes that route a packet: error, protocol, game and player. It stays an {@code int} on the hot path. */
public final class UserId {
    public static final int GAMES = 256;

    /** The player byte of every spectator, so one more than the last seat. */
    public static final int SPECTATOR = 255;

    private UserId() {}

    public static int of(Protocol protocol, int game, int player) {
        return protocol.code() << 16 | game << 8 | player;
    }

    public static int error(int userId) {
        return userId >>> 24;
    }

    public static int protocol(int userId) {
        return userId >> 16 & 0xFF;
    }

    public static int game(int userId) {
        return userId >> 8 & 0xFF;
    }

    public static int player(int userId) {
        return userId & 0xFF;
    }
}
