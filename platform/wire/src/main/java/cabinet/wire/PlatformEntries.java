package cabinet.wire;

/** The entries that the platform adds to a game's schema, under names that no game can give. */
public final class PlatformEntries {
    /** A command and an event. */
    public static final String CHAT = "~chat";

    public static final int MAX_CHAT_CHARACTERS = 160;

    /** An input: how far a client's picture of others lags. */
    public static final String LAG = "~lag";

    public static final int LAG_PARTS_OF_A_TICK = 8;

    private PlatformEntries() {}
}
