package cabinet.server.matchmaking;

import java.util.List;

/** People who are to be seated in one match: a party in quick play, or those whom the ranked queue has paired. */
public record Group(String gameType, boolean ranked, List<JoinRequest> people) {
    /** Their seats, in the same order. A ticket is used as for a rejoin. */
    public record Seats(String matchId, List<String> tickets) {}

    /** Finds a group its match, on whichever node. It may wait, and throws a refusal if there is none to be had. */
    @FunctionalInterface
    public interface Seating {
        Seats seat(Group group);
    }
}
