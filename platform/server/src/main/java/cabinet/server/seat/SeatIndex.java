package cabinet.server.seat;

import cabinet.wire.UserId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Finds the seat or connection that a packet names. It is read without a lock, and written under its table's. */
final class SeatIndex {
    /** By player byte. */
    private final AtomicReferenceArray<@Nullable Seat> places;
    /** The same places' connections, which saves every packet a step through its seat. */
    private final AtomicReferenceArray<@Nullable SeatConnection> connections;
    /** Spectators share one player byte, so their packets are told apart by sender. */
    private final Map<Peer, Seat> spectators = new ConcurrentHashMap<>();

    SeatIndex(int maxPlayers) {
        places = new AtomicReferenceArray<>(maxPlayers);
        connections = new AtomicReferenceArray<>(maxPlayers);
    }

    int places() {
        return places.length();
    }

    /** There must be one. */
    int firstFreePlace() {
        int player = 0;
        while (places.get(player) != null) player++;
        return player;
    }

    void add(Seat seat) {
        places.set(UserId.player(seat.userId()), seat);
    }

    void remove(Seat seat) {
        places.set(UserId.player(seat.userId()), null);
    }

    void connect(Seat seat, @Nullable SeatConnection connection) {
        seat.connection = connection;
        if (!seat.isSpectator()) connections.set(UserId.player(seat.userId()), connection);
    }

    /** Returns false if the sender already stands for another spectator. */
    boolean addSender(Seat spectator, Peer sender) {
        return spectators.computeIfAbsent(sender, peer -> spectator) == spectator;
    }

    void removeSender(Seat seat, Peer sender) {
        spectators.remove(sender, seat);
    }

    @Nullable
    Seat seatOf(int userId, Peer sender) {
        int player = UserId.player(userId);
        Seat seat = player == UserId.SPECTATOR
                ? spectators.get(sender)
                : player < places.length() ? places.get(player) : null;
        return seat != null && seat.userId() == userId ? seat : null;
    }

    /** Null for a spectator, too. */
    @Nullable
    SeatConnection connectionAt(int userId) {
        int player = UserId.player(userId);
        return player < connections.length() ? connections.get(player) : null;
    }
}
