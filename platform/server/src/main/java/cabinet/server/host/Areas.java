package cabinet.server.host;

import java.io.IOException;
import java.util.Optional;

/** Everything under the routes. Each area builds itself from those before it. */
record Areas(
        StorageArea storage, GamesArea games, PlayersArea players, PlayArea play, LobbyArea lobby, AdminArea admin) {
    static Areas open(HostSettings settings, Clocks clocks, ShutdownStack shutdown) throws IOException {
        StorageArea storage = new StorageArea(settings, clocks.wall(), shutdown);
        GamesArea games = new GamesArea(settings, storage, clocks, shutdown);
        PlayersArea players = new PlayersArea(storage, games, clocks, shutdown);
        PlayArea play = new PlayArea(settings, storage, games, clocks, shutdown);
        LobbyArea lobby = new LobbyArea(storage, games, players, play, clocks, shutdown);
        return new Areas(
                storage,
                games,
                players,
                play,
                lobby,
                new AdminArea(storage, games, players, play, lobby, clocks, shutdown));
    }

    /** Why no players should be sent here, if there is a reason. Never blocks. */
    Optional<String> trouble() {
        return lobby.matchmaker.trouble().or(admin.storageTrouble);
    }
}
