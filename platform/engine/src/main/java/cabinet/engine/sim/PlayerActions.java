package cabinet.engine.sim;

import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.function.IntConsumer;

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

    /** Writes them as a count of bytes, and the bytes. */
    public void writeTo(WireWriter out) {
        out.varint(bytes.length()).bytes(bytes.array(), 0, bytes.length());
    }

    public static PlayerActions read(WireReader in) {
        PlayerActions actions = new PlayerActions();
        byte[] all = in.bytes(in.varint());
        actions.bytes.bytes(all, 0, all.length);
        return actions;
    }

    public void addAll(PlayerActions others) {
        bytes.bytes(others.bytes.array(), 0, others.bytes.length());
    }

    /** Tells who sent each command. */
    public void forEachCommand(IntConsumer sender) {
        visit(new Visitor() {
            @Override
            public void held(int person, int input, WireReader value) {}

            @Override
            public void command(int person, int command, WireReader value) {
                sender.accept(person);
            }
        });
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
