package cabinet.server.matchmaking;

import cabinet.server.cluster.Permit;
import cabinet.server.match.ReservedSeat;
import java.util.List;
import java.util.Optional;

/** Seats a group on this host. */
public record GroupSeater(Matchmaker matchmaker, SavedDataReader savedData) {
    /** Empty if that takes a new public match, and the permit is used. */
    public Optional<Group.Seats> seat(Group group, Permit permit) {
        String gameType = group.gameType();
        List<JoinRequest> people = group.people().stream()
                .map(person -> savedData.forMoving(gameType, person))
                .toList();
        List<ReservedSeat> seats = group.ranked()
                ? matchmaker.openRanked(gameType, people)
                : matchmaker.quickPlay(gameType, people, permit);
        if (seats.isEmpty()) return Optional.empty();
        seats.get(0).match().seatsSaved().join();
        return Optional.of(new Group.Seats(
                seats.get(0).match().matchId(),
                seats.stream().map(seat -> seat.reservation().ticket().toHex()).toList()));
    }
}
