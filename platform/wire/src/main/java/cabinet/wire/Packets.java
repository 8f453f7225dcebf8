package cabinet.wire;

/** The outermost layout of what each side sends. */
public final class Packets {
    public static final int MAX_BYTES = 1200;

    // Kinds, from the client.
    public static final int HELLO = 0;
    public static final int INPUT = 1;
    public static final int GOODBYE = 2;

    public static final int HELLO_BYTES = 64;
    public static final int MIN_INPUT_BYTES = 21;
    public static final int GOODBYE_BYTES = 13;

    // Headers, from the server.
    public static final int ERROR = -1;
    public static final int GAME_DATA = 0;
    public static final int DISCONNECT = 1;
    public static final int TIMED_OUT = 2;

    private static final int ERROR_OVERHEAD_BYTES = 3;
    private static final int SEQUENCES_AND_TICK_BYTES = 6;
    public static final int GAME_DATA_HEADER_BYTES = 1 + SEQUENCES_AND_TICK_BYTES;
    private static final int WELCOME_BYTES = 18;

    private Packets() {}

    public static byte[] hello(int userId, Ticket ticket) {
        WireWriter out =
                new WireWriter().i32(userId).u8(HELLO).i64(ticket.high()).i64(ticket.low());
        while (out.length() < HELLO_BYTES) out.u8(0);
        return out.toBytes();
    }

    /** Begins an input packet; the stream's sequence, acknowledgements and messages follow. */
    public static WireWriter input(int userId, long key, WireWriter out) {
        return out.clear().i32(userId).u8(INPUT).i64(key);
    }

    public static byte[] goodbye(int userId, long key) {
        return new WireWriter().i32(userId).u8(GOODBYE).i64(key).toBytes();
    }

    /** Begins a game-data packet; messages follow. */
    public static WireWriter gameData(int sequence, int tick, int acknowledged, WireWriter out) {
        return out.clear().u8(GAME_DATA).u16(sequence).u16(tick).u16(acknowledged);
    }

    public static byte[] welcome(long key) {
        WireWriter out = gameData(0, 0, 0, new WireWriter());
        return Messages.platform(Messages.WELCOME, out).i64(key).toBytes();
    }

    /** Whether a game-data packet, read up to just after its header byte, is a welcome. Does not move the reader. */
    public static boolean isWelcome(WireReader packet) {
        int start = packet.position();
        boolean welcome = packet.remaining() == WELCOME_BYTES - 1
                && packet.seek(start + SEQUENCES_AND_TICK_BYTES).u16() == (Messages.PLATFORM << 8 | Messages.WELCOME);
        packet.seek(start);
        return welcome;
    }

    /** The key, which ends a welcome. */
    public static long keyOf(WireReader welcome) {
        return welcome.seek(welcome.position() + welcome.remaining() - Long.BYTES)
                .i64();
    }

    /** An error with an ASCII status, cut so that the whole packet has at most {@code maxBytes}. */
    public static byte[] error(String status, int maxBytes) {
        String cut = status.substring(0, Math.min(status.length(), maxBytes - ERROR_OVERHEAD_BYTES));
        return new WireWriter().u8(ERROR).string(cut).toBytes();
    }
}
