package cabinet.server.host;

import cabinet.server.capacity.AddressLimits;
import cabinet.server.matchmaking.LobbyTables;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.moderation.Bans;
import cabinet.server.rooms.RoomMoves;
import cabinet.server.rooms.Rooms;
import java.util.List;

/** Who gets into the matches, and how. */
final class LobbyArea {
    final Bans bans;
    final Matchmaker matchmaker;
    final LobbyTables tables;
    final Rooms rooms;
    final RoomMoves roomMoves;

    LobbyArea(StorageArea storage, GamesArea games, PlayArea play, Clocks clocks) {
        bans = new Bans(storage.database, storage.cluster.signals(), play.matches, clocks.wall());
        matchmaker = new Matchmaker(
                games.registry, play.matches, play.capacity, List.of(bans, new AddressLimits(play.matches)));
        tables = new LobbyTables(games.registry, play.matches, storage.cluster);
        rooms = new Rooms(matchmaker, clocks.nanos());
        roomMoves = new RoomMoves(rooms, storage.cluster);
    }
}
