package cabinet.server.rooms;

import cabinet.engine.rules.GameInfo;
import cabinet.server.match.LiveMatch;
import cabinet.server.seat.Seat;
import java.util.List;
import java.util.Optional;

/** Says why a waiting room cannot start as it is. */
final class StartObstacle {
    static final String NOBODY = "nobody has joined yet";

    private StartObstacle() {}

    /** @param offered whether the host still has the room's game */
    static Optional<String> of(boolean offered, Optional<LiveMatch> match, List<Seat> players, boolean bots) {
        if (!offered) return Optional.of("this game has been disabled or removed; the room can start if it comes back");
        if (match.isEmpty() || players.isEmpty()) return Optional.of(NOBODY);
        GameInfo info = match.get().gameVersion().info();
        if (info.canStart(players.size(), bots)) return new RoomTeams(match.get()).obstacle(players, bots);
        return Optional.of("%s needs %d players and the room has %d; wait for more%s"
                .formatted(
                        info.schema().name(),
                        info.minPlayers(),
                        players.size(),
                        info.botFill() > 0 ? ", or turn bots on" : ""));
    }
}
