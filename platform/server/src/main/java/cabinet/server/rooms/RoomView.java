package cabinet.server.rooms;

import cabinet.server.matchmaking.LobbyTables;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A room as anyone with its code sees it.
 *
 * @param game the version that its match is on or would be; null if there is none
 * @param asleep whether its running match sleeps
 * @param arranged whether it is for the players that a backend has named, and starts by itself
 * @param openTeams those that a newcomer may choose
 * @param obstacle why a waiting room cannot start as it is
 */
public record RoomView(
        String code,
        String link,
        String gameType,
        LobbyTables.@Nullable GameTypeRow game,
        String state,
        boolean asleep,
        boolean arranged,
        int round,
        @Nullable String matchId,
        Map<String, Object> options,
        boolean bots,
        List<Occupant> players,
        List<String> openTeams,
        List<RemovedPlayers.View> removed,
        @Nullable String obstacle) {
    record Occupant(
            int seat,
            String name,
            boolean connected,
            @Nullable String team) {}
}
