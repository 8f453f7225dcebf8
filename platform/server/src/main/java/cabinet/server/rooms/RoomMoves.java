package cabinet.server.rooms;

import cabinet.server.cluster.Cluster;

/**
 * Moves a draining host's rooms to its successor, each once it is between matches, so that their codes keep working.
 */
public final class RoomMoves {
    private final Rooms rooms;
    private final Cluster.Transfer<SavedRoom> transfer;

    public RoomMoves(Rooms rooms, Cluster cluster) {
        this.rooms = rooms;
        this.transfer = cluster.transfer("rooms", SavedRoom.class, rooms::adopt);
    }

    /** Waits for the successor, and stops at the first room that it does not take. */
    public void moveIdleRooms() {
        for (Room room : rooms.all()) {
            SavedRoom saved = room.save();
            if (saved.matchId() != null) continue;
            if (!transfer.send(saved)) return;
            rooms.forget(room);
        }
    }
}
