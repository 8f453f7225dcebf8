package cabinet.engine.replication;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.PlatformChat;
import cabinet.engine.sim.Change;
import cabinet.wire.Decoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.PieceReceiver;
import cabinet.wire.PlatformEntries;
import cabinet.wire.Sequences;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;

/** Reads one seat's input packets: held input, commands and whom to follow. */
final class Uplink {
    private static final int COMMANDS_PER_TICK = 8;
    private static final int TIMING_EVERY_TICKS = 10;
    private static final int UNKNOWN = Integer.MAX_VALUE;
    private static final PlatformChat.Line TOO_FAST = new PlatformChat.Line(
            0, 0, "", PlatformChat.To.SOME, "That was too fast, and nobody saw it. Wait a second.");

    PieceReceiver pieces = new PieceReceiver();

    private final Replicator replicator;
    private final Viewer viewer;
    private final Game rules;
    private final int origin;
    private final InputBuffer[] inputs;
    private final ChatLimit chatLimit;
    private int newestSequence;
    private int lastCommand;
    private int commandsTick;
    private int commandsThisTick;

    /** The fewest ticks by which a packet's newest input was early, since the client was last told. */
    private int leastMargin = UNKNOWN;

    Uplink(Replicator replicator, Viewer viewer, int origin) {
        this.replicator = replicator;
        this.viewer = viewer;
        this.rules = replicator.rules;
        this.chatLimit = new ChatLimit(rules.tickRate());
        this.inputs = viewer.isPerson()
                ? rules.inputs().stream().map(InputBuffer::new).toArray(InputBuffer[]::new)
                : new InputBuffer[0];
        this.origin = origin;
        this.lastCommand = origin;
    }

    void reconnect() {
        pieces = new PieceReceiver();
        newestSequence = origin;
        leastMargin = UNKNOWN;
    }

    /** The simulation forgets them too, at a drop. */
    void forgetInputs() {
        for (InputBuffer input : inputs) input.clear();
    }

    void applyInputsAt(int tick) {
        for (int i = 0; i < inputs.length; i++) inputs[i].applyAt(tick, viewer.person(), i, replicator.pending.actions);
    }

    int readAhead(int tick) {
        int sum = newestSequence;
        for (InputBuffer input : inputs) sum += input.readAhead(tick);
        return sum;
    }

    int newestSequence() {
        return newestSequence;
    }

    void countCommand() {
        lastCommand++;
    }

    int lastCommand() {
        return lastCommand & 0xFFFF;
    }

    /** Throws {@link MalformedException} before changing anything, unless the whole packet is sound. */
    void read(WireReader in, Downlink downlink) {
        int sequence = in.u16();
        int acknowledged = in.u16();
        int bits = in.i32();
        int messages = in.position();
        readMessages(in, false);
        if (Sequences.ahead(sequence, newestSequence) <= 0) return;
        newestSequence = sequence;
        downlink.acknowledge(acknowledged, bits, replicator.costs);
        readMessages(in.seek(messages), true);
    }

    void writeTiming(WireWriter packet, int tick) {
        if (tick % TIMING_EVERY_TICKS != 0 || leastMargin == UNKNOWN) return;
        Messages.platform(Messages.TIMING, packet).u8(Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, leastMargin)));
        leastMargin = UNKNOWN;
    }

    private void readMessages(WireReader in, boolean apply) {
        int margin = UNKNOWN;
        while (in.remaining() > 0) {
            int system = in.u8();
            int function = in.u8();
            in.u8();
            if (system != Messages.PLATFORM) throw new MalformedException("unknown system");
            switch (function) {
                case Messages.HELD -> {
                    int early = readHeld(in, apply);
                    margin = margin == UNKNOWN ? early : Math.max(margin, early);
                }
                case Messages.COMMAND -> readCommand(in, apply);
                case Messages.PIECE -> pieces.read(in, apply && takesPieces());
                case Messages.IN_PIECES -> readCommandInPieces(in.u16(), apply);
                case Messages.GOT -> {
                    int id = in.u8();
                    int count = in.varint();
                    if (apply) viewer.events().pieces.confirm(id, count);
                }
                case Messages.FOLLOW -> {
                    int player = in.varint();
                    if (apply) viewer.follow(player);
                }
                default -> throw new MalformedException("unknown function");
            }
        }
        if (apply) leastMargin = Math.min(leastMargin, margin);
    }

    /** Returns how many ticks early the input came. */
    private int readHeld(WireReader in, boolean apply) {
        int index = in.u8();
        Codec<?> codec = Decoder.pick(rules.inputs(), index).codec();
        int next = replicator.tick() + 1;
        int tick = Sequences.unwrap(in.u16(), next);
        int start = in.position();
        Decoder.skip(codec, in);
        int length = in.position() - start;
        if (apply && viewer.isPerson()) inputs[index].offer(in.seek(start), length, tick, next);
        return tick - next;
    }

    private void readCommand(WireReader in, boolean apply) {
        int number = in.u16();
        int start = in.position();
        skipCommand(in);
        if (!apply || !takeTurn(number)) return;
        int length = in.position() - start;
        pass(in.seek(start).u8(), in.bytes(length - 1));
    }

    /** One that turns out to be malformed takes its number and does nothing. */
    private void readCommandInPieces(int number, boolean apply) {
        WireReader whole = apply ? pieces.whole().orElse(null) : null;
        if (whole == null || !takeTurn(number)) return;
        try {
            skipCommand(whole);
        } catch (MalformedException e) {
            return;
        }
        int length = whole.position();
        pass(whole.seek(0).u8(), whole.bytes(length - 1));
    }

    private void skipCommand(WireReader in) {
        Decoder.skip(commandAt(in.u8()).codec(), in);
    }

    private Command<?> commandAt(int index) {
        return viewer.isScreen()
                ? Decoder.pick(rules.screenCommands(), index).command()
                : Decoder.pick(rules.commands(), index).command();
    }

    private void pass(int index, byte[] value) {
        if (viewer.isScreen()) replicator.pending.add(new Change.ScreenCommand(index, value));
        if (!viewer.isPerson()) return;
        Command<?> command = commandAt(index);
        if (!command.name().equals(PlatformEntries.CHAT)) {
            replicator.pending.actions.command(viewer.person(), index, value);
        } else if (chatLimit.take(replicator.tick())) {
            var said = (PlatformChat.Said) Decoder.read(command.codec(), WireReader.of(value), Decoder.IDS);
            replicator.pending.add(new Change.Say(viewer.person(), said));
        } else {
            replicator.tell(viewer, TOO_FAST);
        }
    }

    /** Nobody can make the host keep pieces that it has no use for. */
    private boolean takesPieces() {
        return viewer.isPerson()
                && rules.info().schema().commands().stream()
                        .anyMatch(command -> command.codec().has("large"));
    }

    /** While the match stands still, a command stays unconfirmed with its client, since no journal has it. */
    private boolean takeTurn(int number) {
        if (Sequences.ahead(number, lastCommand) != 1 || replicator.isStandingStill()) return false;
        if (commandsTick != replicator.tick()) {
            commandsTick = replicator.tick();
            commandsThisTick = 0;
        }
        if (++commandsThisTick > COMMANDS_PER_TICK) return false;
        lastCommand = number;
        return true;
    }
}
