package cabinet.engine.sim;

import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;

/**
 * What people did in one tick: the held inputs that changed, and commands. They stay bytes until they apply,
 * because decoding runs the game's constructors and looks up entities.
 */
public final class PlayerActions {
    /** Told of each action, with the reader over just its value. */
    interface Visitor {
        void held(int person, int input, WireReader value);

        void command(int person, int command, WireReader value);
    }

    private static final int HELD = 0;
    private static final int COMMAND = 1;
    private static final int KINDS = 2;

    private final WireWriter bytes = new WireWriter();

    public void held(int person, int input, byte[] value, int offset, int length) {
        add(HELD, person, input, length).bytes(value, offset, length);
    }

    public void command(int person, int command, byte[] value) {
        add(COMMAND, person, command, value.length).bytes(value, 0, value.length);
    }

    public boolean isEmpty() {
        return bytes.length() == 0;
    }

    public void clear() {
        bytes.clear();
    }

    PlayerActions copy() {
        PlayerActions copy = new PlayerActions();
        copy.bytes.bytes(bytes.array(), 0, bytes.length());
        return copy;
    }

    void visit(Visitor visitor) {
        byte[] actions = bytes.array();
        WireReader in = new WireReader();
        for (int at = 0; at < bytes.length(); ) {
            int head = in.over(actions, at, bytes.length() - at).varint();
            int index = in.u8();
            int length = in.varint();
            at = in.position() + length;
            in.over(actions, in.position(), length);
            if (head % KINDS == HELD) visitor.held(head / KINDS, index, in);
            else visitor.command(head / KINDS, index, in);
        }
    }

    private WireWriter add(int kind, int person, int index, int length) {
        return bytes.varint(person * KINDS + kind).u8(index).varint(length);
    }
}
