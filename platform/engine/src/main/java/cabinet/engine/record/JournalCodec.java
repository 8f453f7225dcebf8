package cabinet.engine.record;

import cabinet.engine.Entrant;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.PlayerActions;
import cabinet.engine.sim.TickInput;
import cabinet.wire.MalformedException;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Turns a journal's entries into bytes and back. */
public final class JournalCodec {
    private static final ObjectMapper JSON = new ObjectMapper();

    // The kinds of entry.
    private static final int TICK = 0;
    private static final int AT_ONCE = 1;
    private static final int CHECKPOINT = 2;
    private static final int HOST_TICK = 3;
    private static final int NOTE = 4;
    private static final int TICK_SUM = 5;

    // The kinds of change.
    private static final int JOIN = 0;
    private static final int CHOOSE_TEAM = 1;
    private static final int CONNECT = 2;
    private static final int DROP = 3;
    private static final int LEAVE = 4;
    private static final int START = 5;
    private static final int LOAD = 6;
    private static final int PLAN = 7;
    private static final int UNLOAD = 8;
    private static final int SAY = 9;
    private static final int SCREEN_COMMAND = 10;
    private static final int TIME_UP = 11;

    private static final int MAX_HASH_BYTES = 64;

    private JournalCodec() {}

    public static void write(JournalEntry entry, WireWriter out) {
        if (entry instanceof JournalEntry.Input input) write(input.input(), out);
        else if (entry instanceof JournalEntry.TickSum tickSum) out.u8(TICK_SUM).i32(tickSum.checksum());
        else if (entry instanceof JournalEntry.Checkpoint checkpoint)
            out.u8(CHECKPOINT).string(checkpoint.hash());
        else if (entry instanceof JournalEntry.HostTick host) out.u8(HOST_TICK).i32(host.tick());
        else if (entry instanceof JournalEntry.Note note) writeCounted(note.bytes(), out.u8(NOTE));
    }

    /** Throws {@link MalformedException} for bytes that are no entry. */
    public static JournalEntry read(WireReader in) {
        return switch (in.u8()) {
            case TICK -> new JournalEntry.Input(new TickInput(readChanges(in), PlayerActions.read(in), true));
            case AT_ONCE -> new JournalEntry.Input(TickInput.atOnce(readChanges(in)));
            case CHECKPOINT -> new JournalEntry.Checkpoint(in.string(MAX_HASH_BYTES));
            case TICK_SUM -> new JournalEntry.TickSum(in.i32());
            case HOST_TICK -> new JournalEntry.HostTick(in.i32());
            case NOTE -> new JournalEntry.Note(in.bytes(in.varint()));
            default -> throw new MalformedException("an entry is of no known kind");
        };
    }

    private static void write(TickInput input, WireWriter out) {
        out.u8(input.advances() ? TICK : AT_ONCE).varint(input.changes().size());
        for (int i = 0; i < input.changes().size(); i++) write(input.changes().get(i), out);
        if (input.advances()) input.actions().writeTo(out);
    }

    private static void write(Change change, WireWriter out) {
        if (change instanceof Change.Join join) writeJson(join.entrant(), out.u8(JOIN));
        else if (change instanceof Change.ChooseTeam choice)
            out.u8(CHOOSE_TEAM).varint(choice.person()).varint(choice.team());
        else if (change instanceof Change.Connect connect) out.u8(CONNECT).varint(connect.person());
        else if (change instanceof Change.Drop drop) out.u8(DROP).varint(drop.person());
        else if (change instanceof Change.Leave leave) out.u8(LEAVE).varint(leave.person());
        else if (change instanceof Change.Start start) writeJson(start, out.u8(START));
        else if (change instanceof Change.Load load) writeJson(load, out.u8(LOAD));
        else if (change instanceof Change.Plan plan) writeJson(plan, out.u8(PLAN));
        else if (change instanceof Change.Unload unload) writeJson(unload, out.u8(UNLOAD));
        else if (change instanceof Change.TimeUp) out.u8(TIME_UP);
        else if (change instanceof Change.Say say) writeJson(say, out.u8(SAY));
        else if (change instanceof Change.ScreenCommand command) writeJson(command, out.u8(SCREEN_COMMAND));
        else throw new IllegalArgumentException("the end of play is for the host to note");
    }

    private static List<Change> readChanges(WireReader in) {
        List<Change> changes = new ArrayList<>();
        for (int left = in.varint(); left > 0; left--) changes.add(readChange(in));
        return changes;
    }

    private static Change readChange(WireReader in) {
        return switch (in.u8()) {
            case JOIN -> new Change.Join(readJson(Entrant.class, in));
            case CHOOSE_TEAM -> new Change.ChooseTeam(in.varint(), in.varint());
            case CONNECT -> new Change.Connect(in.varint());
            case DROP -> new Change.Drop(in.varint());
            case LEAVE -> new Change.Leave(in.varint());
            case START -> readJson(Change.Start.class, in);
            case LOAD -> readJson(Change.Load.class, in);
            case PLAN -> readJson(Change.Plan.class, in);
            case UNLOAD -> readJson(Change.Unload.class, in);
            case TIME_UP -> new Change.TimeUp();
            case SAY -> readJson(Change.Say.class, in);
            case SCREEN_COMMAND -> readJson(Change.ScreenCommand.class, in);

            default -> throw new MalformedException("a change is of no known kind");
        };
    }

    private static void writeJson(Object value, WireWriter out) {
        try {
            writeCounted(JSON.writeValueAsBytes(value), out);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T readJson(Class<T> type, WireReader in) {
        try {
            T value = JSON.readValue(in.bytes(in.varint()), type);
            if (value == null) throw new MalformedException("a change is null");
            return value;
        } catch (IOException e) {
            throw new MalformedException("a change is not the JSON that it should be");
        }
    }

    private static void writeCounted(byte[] bytes, WireWriter out) {
        out.varint(bytes.length).bytes(bytes, 0, bytes.length);
    }
}
