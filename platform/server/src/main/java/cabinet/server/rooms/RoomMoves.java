package cabinet.server.rooms;

import cabinet.server.cluster.Cluster;
import java.util.Optional;

/**
 * Moves a draining host's rooms to its successor, each once it is between matches, so that their codes keep working.
 */
public final class RoomMoves {
    private final Rooms rooms;
    private final Cluster.Transfer<Room.Saved> transfer;

    public RoomMoves(Rooms rooms, Cluster cluster) {
        this.rooms = rooms;
        this.transfer = cluster.transfer("rooms", Room.Saved.class, rooms::adopt);
    }

    /** Waits for the successor, and stops at the first room that it does not take. */
    public void moveIdleRooms() {
        for (Room room : rooms.all()) {
            Optional<Room.Saved> saved = room.saveIfIdle();
            if (saved.isEmpty()) continue;
            if (!transfer.send(saved.get())) return;
            rooms.forget(room);
        }
    }
}
