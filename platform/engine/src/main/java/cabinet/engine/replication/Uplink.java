package cabinet.engine.replication;

import cabinet.api.Codec;
import cabinet.engine.rules.Game;
import cabinet.wire.Decoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.Sequences;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;

/** Reads one seat's input packets: held input, commands and whom to follow. */
final class Uplink {
    private static final int COMMANDS_PER_TICK = 8;
    private static final int TIMING_EVERY_TICKS = 10;
    private static final int UNKNOWN = Integer.MAX_VALUE;

    private final Replicator replicator;
    private final Viewer viewer;
    private final Game rules;
    private final int origin;
    private final InputBuffer[] inputs;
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
        this.inputs = viewer.isPerson()
                ? rules.inputs().stream().map(InputBuffer::new).toArray(InputBuffer[]::new)
                : new InputBuffer[0];
        this.origin = origin;
        this.lastCommand = origin;
    }

    void reconnect() {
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
        int index = in.u8();
        Codec<?> codec = Decoder.pick(rules.commands(), index).command().codec();
        int start = in.position();
        Decoder.skip(codec, in);
        if (!apply || Sequences.ahead(number, lastCommand) != 1 || !takeTurn()) return;
        lastCommand = number;
        if (!viewer.isPerson()) return;
        int length = in.position() - start;
        replicator.pending.actions.command(
                viewer.person(), index, in.seek(start).bytes(length));
    }

    /** While the match stands still, a command stays unconfirmed with its client, since no journal has it. */
    private boolean takeTurn() {
        if (replicator.isStandingStill()) return false;
        if (commandsTick != replicator.tick()) {
            commandsTick = replicator.tick();
            commandsThisTick = 0;
        }
        return ++commandsThisTick <= COMMANDS_PER_TICK;
    }
}
