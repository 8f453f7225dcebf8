package cabinet.server.match;

import cabinet.client.Session;
import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Peer;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.Ticket;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A client in a seat, which answers each packet at once and without a socket. */
public final class MemoryClient implements Peer {
    final Session session;
    final Ticket ticket;
    final List<String> events = new CopyOnWriteArrayList<>();
    volatile boolean silent;

    /** The header of the last packet, once the host has hung up. */
    volatile Integer hungUpWith;

    private final PacketIngress ingress;
    private final int userId;
    private long key;

    MemoryClient(ReservedSeat seat, PacketIngress ingress, Session session) {
        this.ingress = ingress;
        this.session = session;
        ticket = seat.reservation().ticket();
        userId = seat.reservation().seat().userId();
        send(Packets.hello(userId, seat.reservation().ticket()));
    }

    void leave() {
        send(Packets.goodbye(userId, key));
    }

    @Override
    public void reply(byte[] packet) {
        WireReader in = WireReader.of(packet);
        if (in.i8() != Packets.GAME_DATA) return;
        if (Packets.isWelcome(in)) key = Packets.keyOf(in);
        else session.read(in, event -> events.add(event.name()));
        if (!silent)
            send(session.write(Packets.input(userId, key, new WireWriter())).toBytes());
    }

    @Override
    public void hangUp(byte[] packet) {
        hungUpWith = (int) packet[0];
    }

    @Override
    public Protocol protocol() {
        return Protocol.UDP;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReady() {
        return true;
    }

    private void send(byte[] packet) {
        ingress.receive(this, WireReader.of(packet));
    }
}
