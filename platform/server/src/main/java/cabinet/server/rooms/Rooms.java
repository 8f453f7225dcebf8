package cabinet.server.rooms;

import cabinet.server.capacity.AddressLimits;
import cabinet.server.identity.Guest;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import cabinet.wire.Ticket;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** This node's private rooms, by code. Finding one takes no lock; making one takes this, before any room's. */
public final class Rooms {
    private static final int MAX_ROOMS = 10_000;
    private static final int MAX_ROOMS_PER_NETWORK = 200;

    private final Map<String, Room> byCode = new ConcurrentHashMap<>();
    private final SecureRandom random = new SecureRandom();
    private final Matchmaker matchmaker;
    private final LongSupplier nanos;

    public Rooms(Matchmaker matchmaker, LongSupplier nanos) {
        this.matchmaker = matchmaker;
        this.nanos = nanos;
    }

    public int count() {
        return byCode.size();
    }

    public synchronized Room create(
            Guest creator, String gameType, @Nullable Map<String, Object> options, @Nullable Boolean bots) {
        matchmaker.checkNewRoom(creator);
        byCode.values().removeIf(Room::isForgotten);
        String network = creator.network();
        if (network != null
                && byCode.values().stream()
                                .filter(room -> network.equals(room.network))
                                .count()
                        >= MAX_ROOMS_PER_NETWORK) {
            throw AddressLimits.over(MAX_ROOMS_PER_NETWORK + " rooms");
        }
        if (byCode.size() >= MAX_ROOMS)
            throw RequestRefusal.of(JoinError.UNAVAILABLE, "server full: it has too many rooms");
        String code = RoomCodes.draw(random);
        while (byCode.containsKey(code)) code = RoomCodes.draw(random);
        String ownerKey = Ticket.draw(random).toHex();
        Room room = new Room(
                new Room.Saved(code, ownerKey, network, gameType, Map.of(), true, 1, false, null, List.of()),
                matchmaker,
                nanos);
        room.configure(options, bots);
        byCode.put(code, room);
        return room;
    }

    public Optional<Room> find(String code) {
        return Optional.ofNullable(byCode.get(code)).filter(room -> !room.isForgotten());
    }

    List<Room> all() {
        return byCode.values().stream().filter(room -> !room.isForgotten()).toList();
    }

    /** Takes in a room from a node that is leaving. */
    void adopt(Room.Saved saved) {
        byCode.putIfAbsent(saved.code(), new Room(saved, matchmaker, nanos));
    }

    void forget(Room room) {
        byCode.remove(room.code(), room);
    }
}
