package cabinet.server.seat;

import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.Ticket;
import cabinet.wire.Unsealer;
import cabinet.wire.UserId;
import cabinet.wire.WireReader;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Where every packet of every transport comes in: it checks ID, ticket, key and sender, and queues. Never throws. */
public final class PacketIngress {
    private final IntFunction<@Nullable SeatTable> tables;
    private final Tickets tickets;
    private final DroppedPackets droppedPackets;
    private final ErrorReplyLimit errors;

    // Sealed packets come on UDP's thread alone.
    private final Unsealer unsealer = new Unsealer();

    /** @param tables finds a match's seats by game ID, without a lock */
    public PacketIngress(
            IntFunction<@Nullable SeatTable> tables,
            Tickets tickets,
            DroppedPackets droppedPackets,
            LongSupplier nanos) {
        this.tables = tables;
        this.tickets = tickets;
        this.droppedPackets = droppedPackets;
        this.errors = new ErrorReplyLimit(nanos);
    }

    /** Returns whether the packet came from someone with a right to a seat. */
    public boolean receive(Peer sender, WireReader packet) {
        int size = packet.remaining();
        if (size < Packets.GOODBYE_BYTES || size > Packets.MAX_BYTES) return junk();
        int start = packet.position();
        int userId = packet.i32();
        if (sender.protocol() == Protocol.UDP && UserId.protocol(userId) == Protocol.SEALED_UDP.code())
            return unseal(userId, sender, packet.seek(start));
        return switch (packet.u8()) {
            case Packets.INPUT ->
                size < Packets.MIN_INPUT_BYTES
                        ? junk()
                        : input(userId, sender, packet) || deny(sender, "not connected", size);
            case Packets.HELLO -> size < Packets.HELLO_BYTES ? junk() : hello(userId, sender, packet, size);
            case Packets.GOODBYE -> goodbye(userId, sender, packet.i64()) || deny(sender, "no seat", size);
            default -> junk();
        };
    }

    /** What does not open gets no answer. */
    private boolean unseal(int userId, Peer address, WireReader packet) {
        SeatTable table = tables.apply(UserId.game(userId));
        SealedPeer sender = table == null ? null : table.sealed(userId, address);
        if (sender != null) {
            WireReader opened = unsealer.open(sender.seal(), packet);
            if (opened != null) return receive(sender, opened);
        }
        droppedPackets.count(DroppedPackets.Cause.DENIED);
        return false;
    }

    private boolean input(int userId, Peer sender, WireReader packet) {
        SeatTable table = tables.apply(UserId.game(userId));
        if (table == null) return false;
        SeatConnection connection = table.connectionOf(userId, sender, packet.i64());
        if (connection == null) return false;
        if (!table.inbox().offer(connection, packet)) droppedPackets.count(DroppedPackets.Cause.FLOOD);
        return true;
    }

    private boolean hello(int userId, Peer sender, WireReader packet, int size) {
        Ticket ticket = new Ticket(packet.i64(), packet.i64());
        Seat seat = tickets.seat(ticket).orElse(null);
        if (seat == null || seat.userId() != userId) return deny(sender, "wrong ticket or user ID", size);
        if (UserId.protocol(userId) != sender.protocol().code()) {
            return deny(sender, "this user ID is for the other protocol", size);
        }
        OptionalLong key = seat.table.greet(seat, ticket, sender);
        if (key.isEmpty()) return deny(sender, "seat in use, or ticket replaced", size);
        sender.reply(Packets.welcome(key.getAsLong()));
        return true;
    }

    private boolean goodbye(int userId, Peer sender, long key) {
        SeatTable table = tables.apply(UserId.game(userId));
        return table != null && table.goodbye(userId, sender, key);
    }

    private boolean junk() {
        droppedPackets.count(DroppedPackets.Cause.JUNK);
        return false;
    }

    private boolean deny(Peer sender, String status, int size) {
        droppedPackets.count(DroppedPackets.Cause.DENIED);
        if (errors.allows(sender)) sender.reply(Packets.error(status, size));
        return false;
    }
}
