package cabinet.client;

import cabinet.api.Codec;
import cabinet.wire.CodecJson;
import cabinet.wire.Encoder;
import cabinet.wire.Messages;
import cabinet.wire.PieceSender;
import cabinet.wire.PlatformEntries;
import cabinet.wire.Schema;
import cabinet.wire.Sequences;
import cabinet.wire.Sizes;
import cabinet.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What a client tells the host, with values as plain as a {@link ReplicaEntity}'s. An unknown name or a value outside
 * its codec throws {@link IllegalArgumentException}.
 */
public final class Controls {
    private static final int MAX_WAITING_COMMANDS = 256;
    private static final int HELD_HEADER_BYTES = 6;
    private static final int COMMAND_HEADER_BYTES = 5;
    private static final int UNKNOWN = -1;

    private final Vocabulary inputs;
    private Vocabulary commands;
    private final Map<Integer, byte[]> held = new TreeMap<>();

    /** Each an index and a value; the first has the number after {@link #lastApplied}. */
    private final Deque<byte[]> waiting = new ArrayDeque<>();

    final PieceSender pieces = new PieceSender(waiting::add);

    private int lastApplied = UNKNOWN;
    private int followed = UNKNOWN;

    private final Schema schema;

    Controls(Schema schema) {
        this.schema = schema;
        inputs = new Vocabulary("input", schema.inputs());
        commands = new Vocabulary("command", schema.commands());
    }

    /** Holds the value until another replaces it. */
    public void hold(String input, Object value) {
        held.put(inputs.indexOf(input), inputs.encode(input, value, new WireWriter()));
    }

    /** Sends a command, which arrives once and in order. One that is larger than a packet may be overtaken by those of a small codec. */
    public void send(String command, Object value) {
        if (waitingCommands() == MAX_WAITING_COMMANDS) {
            throw new IllegalStateException(MAX_WAITING_COMMANDS + " commands are waiting for the host");
        }
        byte[] body = commands.encode(command, value, new WireWriter().u8(commands.indexOf(command)));
        if (commands.isLarge(command)) pieces.add(body);
        else waiting.add(body);
    }

    /** Says a line in a game that has chat, to {@code everyone} or to the {@code team}. A long one is cut. Lines arrive as the event {@code ~chat}. */
    public void say(String to, String text) {
        int[] kept =
                text.codePoints().limit(PlatformEntries.MAX_CHAT_CHARACTERS).toArray();
        send(PlatformEntries.CHAT, Map.of("to", to, "text", new String(kept, 0, kept.length)));
    }

    /** Says that others are shown as they were so many ticks before held input applies. Past the game's bound it says the bound. */
    public void lagBy(double ticks) {
        int most = schema.inputs().stream()
                .filter(input -> input.name().equals(PlatformEntries.LAG))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException("the game does not call rules.rewinds, so it takes no lag"))
                .codec()
                .path("max")
                .asInt();
        hold(PlatformEntries.LAG, (int) Math.min(most, Math.round(ticks * PlatformEntries.LAG_PARTS_OF_A_TICK)));
    }

    /** From now on {@link #send} takes the commands of a room's shared screen, which this seat must be. */
    public void asScreen() {
        commands = new Vocabulary(
                "screen command",
                Objects.requireNonNullElse(schema.features(), Schema.Features.NONE)
                        .screenCommands());
    }

    /** How many commands the host has yet to confirm. */
    public int waitingCommands() {
        return waiting.size() + pieces.size();
    }

    /** Has a spectator follow this player. */
    public void follow(int playerId) {
        followed = playerId;
    }

    /** Takes in how far the host says it has got. */
    void confirm(Replica replica) {
        replica.ofWorld("you", "commands", Integer.class).ifPresent(applied -> {
            if (lastApplied != UNKNOWN) {
                for (int done = Sequences.ahead(applied, lastApplied); done > 0 && !waiting.isEmpty(); done--) {
                    if (waiting.remove().length == 0) pieces.settle();
                }
            }
            lastApplied = applied;
        });
        if (followed != UNKNOWN
                && replica.me().filter(me -> me.id() == followed).isPresent()) followed = UNKNOWN;
    }

    /** Held input lasts, so it gives way to a command that would not fit beside it. */
    void writeTo(WireWriter packet, int tick, int maxBytes) {
        if (followed != UNKNOWN) Messages.platform(Messages.FOLLOW, packet).varint(followed);
        byte[] oldest = waiting.peek();
        int room = maxBytes - (oldest == null ? 0 : COMMAND_HEADER_BYTES + oldest.length);
        held.forEach((index, value) -> {
            if (packet.length() + HELD_HEADER_BYTES + value.length <= room)
                Messages.platform(Messages.HELD, packet).u8(index).u16(tick).bytes(value, 0, value.length);
        });
        if (lastApplied == UNKNOWN) return;
        int number = lastApplied;
        for (byte[] command : waiting) {
            if (packet.length() + COMMAND_HEADER_BYTES + command.length > maxBytes) return;
            if (command.length == 0 && pieces.isSending()) return;
            Messages.platform(command.length == 0 ? Messages.IN_PIECES : Messages.COMMAND, packet)
                    .u16(++number)
                    .bytes(command, 0, command.length);
        }
    }

    private static final class Vocabulary {
        private final String kind;
        private final List<String> names;
        private final List<? extends Codec<?>> codecs;

        Vocabulary(String kind, List<Schema.Accepted> accepted) {
            this.kind = kind;
            this.names = accepted.stream().map(Schema.Accepted::name).toList();
            this.codecs = accepted.stream()
                    .map(entry -> CodecJson.parse(entry.codec()))
                    .toList();
        }

        int indexOf(String name) {
            int index = names.indexOf(name);
            if (index < 0) throw new IllegalArgumentException("there is no " + kind + " \"" + name + "\" in " + names);
            return index;
        }

        boolean isLarge(String name) {
            return Sizes.isLarge(codecs.get(indexOf(name)));
        }

        byte[] encode(String name, Object value, WireWriter out) {
            Encoder.write(name, codecs.get(indexOf(name)), value, out);
            return out.toBytes();
        }
    }
}
