package cabinet.server.host;

import cabinet.server.boards.BoardPages;
import cabinet.server.boards.Scores;
import cabinet.server.identity.LookalikeNames;
import cabinet.server.players.Accounts;
import cabinet.server.players.PlayerRows;
import cabinet.server.players.Recognizer;
import cabinet.server.players.Sessions;
import cabinet.server.profile.PlayerUpkeep;
import cabinet.server.profile.Profiles;
import cabinet.server.ratings.Ratings;
import cabinet.server.storage.Database;

/** Who people are, and what they have earned. */
final class PlayersArea {
    final Recognizer recognizer;
    final Accounts accounts;
    final Profiles profiles;
    final BoardPages boards;

    PlayersArea(StorageArea storage, GamesArea games, Clocks clocks, ShutdownStack shutdown) {
        Database database = storage.database;
        LookalikeNames lookalikes = new LookalikeNames();
        recognizer = new Recognizer(database, storage.lease::isDatabaseAway, lookalikes, clocks.wall());
        accounts = new Accounts(database, lookalikes, clocks.wall());
        profiles = new Profiles(
                new PlayerRows(database),
                new Sessions(database, clocks.wall()),
                new Ratings(database),
                new Scores(database),
                games.saves,
                games.history,
                games.registry);
        boards = new BoardPages(database, clocks.wall());
        shutdown.add(new PlayerUpkeep(profiles, clocks.wall()));
    }
}
