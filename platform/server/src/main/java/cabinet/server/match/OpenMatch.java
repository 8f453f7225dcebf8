package cabinet.server.match;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A match that has started and has no result yet, as its players need to find it again.
 *
 * @param hash of its version's file
 * @param sleepsUntil when it ends unless it is woken; null while it is awake
 */
public record OpenMatch(
        String matchId,
        String gameType,
        String gameName,
        String hash,
        @Nullable String room,
        Instant startedAt,
        List<SeatHolder> holders,
        @Nullable Instant sleepsUntil) {
    /** A player who has a seat. */
    public record SeatHolder(
            int seat,
            String name,
            @Nullable String identity,
            @Nullable String team,
            boolean hasTurn) {}

    public List<SeatHolder> heldBy(String identity) {
        return holders.stream()
                .filter(holder -> identity.equals(holder.identity))
                .toList();
    }

    public OpenMatch asleepUntil(Instant time) {
        return new OpenMatch(matchId, gameType, gameName, hash, room, startedAt, holders, time);
    }
}
