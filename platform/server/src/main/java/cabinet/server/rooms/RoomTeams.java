package cabinet.server.rooms;

import cabinet.engine.rules.GameInfo;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.LopsidedTeams;
import cabinet.server.matchmaking.PlayerChoices;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.Seat;
import cabinet.wire.JoinError;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The teams of a room's match: who is on which, who may change, and whether they are fit to start. */
record RoomTeams(LiveMatch match) {

    /** Null without teams, and for a seat that the match has yet to hear of. */
    @Nullable
    String of(Seat seat) {
        // Before the start every choice is granted, so there is no need to wait for the match to say so.
        Integer chosen = match.hasStarted() ? null : seat.chosenTeam();
        Integer team = chosen != null ? chosen : match.lineup().teams().get(seat);
        return team == null ? null : names().get(team);
    }

    List<String> open() {
        if (!match.hasStarted()) return names();
        return match.lineup().open().stream().map(names()::get).toList();
    }

    void checkOpen(String team) {
        String name = names().get(PlayerChoices.team(team, info()));
        if (!match.seats().isAdmitting() || open().contains(name)) return;
        throw RequestRefusal.of(
                JoinError.MATCH_FULL,
                "one more on %s would make the teams uneven; join %s".formatted(name, String.join(" or ", open())));
    }

    void move(Seat seat, String team) {
        match.seats().chooseTeam(seat, PlayerChoices.team(team, info()));
    }

    Optional<String> obstacle(List<Seat> players, boolean bots) {
        return LopsidedTeams.obstacle(
                info(), players.stream().<@Nullable String>map(this::of).toList(), bots);
    }

    private List<String> names() {
        return info().schema().teams();
    }

    private GameInfo info() {
        return match.gameVersion().info();
    }
}
