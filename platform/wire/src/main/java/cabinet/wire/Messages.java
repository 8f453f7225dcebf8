package cabinet.wire;

/** The opcodes and common parts of the messages inside a packet. */
public final class Messages {
    public static final int PLATFORM = 0;

    // The platform's functions, from the server.
    public static final int WELCOME = 0;
    public static final int EVENT = 1;
    public static final int TIMING = 2;
    public static final int FIRST_PLATFORM_COMPONENT = 8;

    // The platform's functions, from the client.
    public static final int HELD = 0;
    public static final int COMMAND = 1;
    public static final int FOLLOW = 2;

    // The platform's functions in both directions, for an event or a command that is larger than a packet.
    public static final int PIECE = 3;
    public static final int GOT = 4;
    public static final int IN_PIECES = 5;

    /** Added to a component's function for records that are gone. */
    public static final int GONE = 128;

    // The player byte.
    public static final int ABOUT_YOU = 0;
    public static final int ABOUT_TARGET = 1;
    public static final int ABOUT_OTHER = 2;

    /** The largest value that fits one packet together with its headers. */
    public static final int MAX_VALUE_BYTES = 1150;

    /** The most that a component, an event or a command may take. */
    public static final int MAX_LARGE_BYTES = 256 * 1024;

    /** The ID of the world as an entity, and of "no owner". */
    public static final int WORLD = 0;

    private Messages() {}

    public static WireWriter platform(int function, WireWriter out) {
        return out.u8(PLATFORM).u8(function).u8(ABOUT_YOU);
    }

    /** Names the entity that a record or event is about. */
    public record Subject(int entity, int owner) {
        public static Subject read(WireReader in) {
            int head = in.varint();
            return new Subject(head >> 1, (head & 1) == 1 ? in.varint() : WORLD);
        }

        public WireWriter write(WireWriter out) {
            return owner == WORLD
                    ? out.varint(entity << 1)
                    : out.varint(entity << 1 | 1).varint(owner);
        }
    }
}
