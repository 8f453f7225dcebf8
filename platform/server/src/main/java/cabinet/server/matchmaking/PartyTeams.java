package cabinet.server.matchmaking;

import cabinet.engine.rules.GameInfo;
import cabinet.server.match.LiveMatch;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.Seat;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.JoinError;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Keeps people who come together on one team. Somebody who comes alone is left to the engine. */
final class PartyTeams {
    private PartyTeams() {}

    static List<SeatRequest> inNewMatch(List<SeatRequest> people, GameInfo info) {
        return place(people, info, List.of())
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.MATCH_FULL,
                        "a team has room for %d, and you are %d".formatted(info.teamSize(), people.size())));
    }

    /** Empty if no team has room for them. Until the start, whoever came alone can be moved to make it. */
    static Optional<List<SeatRequest>> in(LiveMatch match, List<SeatRequest> people) {
        List<Integer> settled = match.seats().seats().stream()
                .map(seat -> settledTeamOf(seat, match))
                .flatMap(Optional::stream)
                .toList();
        return place(people, match.gameVersion().info(), settled);
    }

    private static Optional<Integer> settledTeamOf(Seat seat, LiveMatch match) {
        return Optional.ofNullable(match.hasStarted() ? match.lineup().teams().get(seat) : null)
                .or(() -> Optional.ofNullable(seat.chosenTeam()));
    }

    private static Optional<List<SeatRequest>> place(
            List<SeatRequest> people, GameInfo info, Collection<Integer> settled) {
        if (people.size() == 1 || info.schema().teams().isEmpty()) return Optional.of(people);
        return IntStream.range(0, info.schema().teams().size())
                .boxed()
                .min(Comparator.comparingInt(team -> Collections.frequency(settled, team)))
                .filter(team -> Collections.frequency(settled, team) + people.size() <= info.teamSize())
                .map(team ->
                        people.stream().map(person -> person.placedOn(team)).toList());
    }
}
