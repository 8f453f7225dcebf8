package cabinet.server.host;

import cabinet.server.background.BackgroundThread;
import cabinet.server.capacity.AddressLimits;
import cabinet.server.matchmaking.LobbyTables;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.matchmaking.RankedPlay;
import cabinet.server.matchmaking.SavedDataReader;
import cabinet.server.moderation.Bans;
import cabinet.server.moderation.ChatReports;
import cabinet.server.resume.JournalKeeper;
import cabinet.server.resume.Resumer;
import cabinet.server.resume.Sleepers;
import cabinet.server.rooms.RoomMoves;
import cabinet.server.rooms.Rooms;
import java.time.Duration;
import java.util.List;

/** Who gets into the matches, and how. */
final class LobbyArea {
    final Bans bans;
    final ChatReports chatReports;
    final Matchmaker matchmaker;
    final SavedDataReader savedData;
    final RankedPlay ranked;
    final LobbyTables tables;
    final Rooms rooms;
    final RoomMoves roomMoves;
    final Resumer resumer;
    final Sleepers sleepers;
    final JournalKeeper keeper;

    LobbyArea(
            StorageArea storage,
            GamesArea games,
            PlayersArea players,
            PlayArea play,
            Clocks clocks,
            ShutdownStack shutdown) {
        bans = new Bans(storage.database, storage.cluster.signals(), play.matches, clocks.wall());
        matchmaker = new Matchmaker(
                games.registry, play.matches, play.capacity, List.of(bans, new AddressLimits(play.matches)));
        savedData = new SavedDataReader(games.saves, games.registry, play.matches);
        chatReports = new ChatReports(storage.database, play.matches, clocks.wall());
        shutdown.add(new BackgroundThread("versions")).every(Duration.ofSeconds(2), matchmaker::noteSupersededMatches);
        ranked = new RankedPlay(matchmaker, savedData, players.profiles.ratings(), clocks.nanos());
        tables = new LobbyTables(games.registry, play.matches, storage.cluster);
        rooms = shutdown.add(new Rooms(
                matchmaker,
                storage.database,
                storage.lease,
                games.journals,
                games.history,
                clocks.wall(),
                clocks.nanos()));
        roomMoves = new RoomMoves(rooms, storage.cluster);
        resumer = new Resumer(games.journals, games.history, matchmaker, rooms, bans::removeBanned, clocks.wall());
        sleepers = new Sleepers(resumer, games.journals, games.history, matchmaker, clocks.wall());
        keeper = shutdown.add(new JournalKeeper(
                resumer,
                games.journals,
                storage.database,
                storage.lease,
                () -> matchmaker.canResume(storage.cluster.hasSuccessor()),
                games.replays::checkDisk));
    }
}
