package cabinet.server.fuzz;

import cabinet.client.Session;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.match.Match;
import cabinet.engine.replication.Viewer;
import cabinet.server.identity.Guest;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Peer;
import cabinet.server.seat.Reservation;
import cabinet.server.seat.SavedSeat;
import cabinet.server.seat.SeatLog;
import cabinet.server.seat.SeatRequest;
import cabinet.server.seat.SeatTable;
import cabinet.server.seat.Tickets;
import cabinet.wire.MalformedException;
import cabinet.wire.Protocol;
import cabinet.wire.Seal;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The same bytes as a stranger's packet, sealed or not, as a seated client's, and as the host's. */
public final class PacketFuzz {
    private static final Tickets TICKETS = new Tickets(() -> 0);
    private static final SeatLog UNSAVED = new SeatLog() {
        @Override
        public void held(SavedSeat seat) {}

        @Override
        public void vacated(int serial) {}
    };
    private static final SeatTable TABLE = new SeatTable(0, new UUID(1, 1).toString(), 2, TICKETS, UNSAVED, () -> 0);

    private record Stranger(int sent) implements Peer {
        @Override
        public Protocol protocol() {
            return Protocol.UDP;
        }

        @Override
        public void reply(byte[] packet) {
            if (packet.length > sent) throw new AssertionError("a stranger was sent more than they sent");
        }

        @Override
        public void hangUp(byte[] packet) {
            reply(packet);
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public boolean isReady() {
            return true;
        }
    }

    private PacketFuzz() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        PacketIngress ingress =
                new PacketIngress(game -> game == 0 ? TABLE : null, TICKETS, new DroppedPackets(), () -> 0);
        if (ingress.receive(new Stranger(bytes.length), WireReader.of(bytes)))
            throw new AssertionError("a stranger got in");
        receiveSealed(bytes);

        Match match = new Match(Sampler.GAME, 1, () -> 0, 0);
        Session client = new Session(Sampler.GAME.info().schema(), 0);
        for (Viewer viewer : new Viewer[] {match.admit(new Entrant("Ada", Map.of())), match.watch()}) {
            viewer.connect();
            if (match.tick() == 0) match.start(Map.of(), false, Occasion.PUBLIC);
            viewer.receive(WireReader.of(bytes));
            match.step();
            // Whatever the host took in, it must be able to send on and a client to read.
            client.reconnect();
            viewer.send((packet, length) -> client.read(new WireReader().over(packet, 1, length - 1), event -> {}));
        }

        try {
            client.read(WireReader.of(bytes), event -> {});
            client.replica().me();
        } catch (MalformedException refused) {
            // As it should be.
        }
    }

    /** Under a seat's user ID the bytes get no answer. Under its key too, they still need the ticket. */
    private static void receiveSealed(byte[] bytes) {
        Tickets tickets = new Tickets(() -> 0);
        SeatTable table = new SeatTable(0, TABLE.matchId(), 1, tickets, UNSAVED, () -> 0);
        Guest guest = new Guest("Ada", null, InetAddress.getLoopbackAddress(), null);
        Reservation seat = table.reserve(List.of(SeatRequest.plain(guest, Protocol.SEALED_UDP)))
                .get(0);
        int userId = seat.seat().userId();
        byte[] forged =
                new WireWriter().i32(userId).bytes(bytes, 0, bytes.length).toBytes();
        byte[] sealed = new Seal(Seal.End.CLIENT, userId, HexFormat.of().parseHex(seat.key()), 0).seal(forged);
        PacketIngress ingress = new PacketIngress(game -> table, tickets, new DroppedPackets(), () -> 0);
        if (ingress.receive(new Stranger(0), WireReader.of(forged))
                || ingress.receive(new Stranger(sealed.length), WireReader.of(sealed)))
            throw new AssertionError("a stranger got in");
    }
}
