package cabinet.server.matchmaking;

import cabinet.server.match.GameVersion;
import cabinet.server.ratings.Ratings;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The queues for ranked play that this host keeps. They have no thread: whoever asks pairs everybody. */
public final class RankedPlay {
    /**
     * How somebody's wait stands.
     *
     * @param ticket of their seat, once they have one
     * @param range how far apart the ratings in their match may be; null for any distance
     * @param usualSeconds how long others have waited lately
     * @param waiting how many people do
     */
    public record Wait(
            @Nullable String ticket,
            int rating,
            @Nullable Integer range,
            long waitedSeconds,
            @Nullable Long usualSeconds,
            long waiting) {}

    private final Matchmaker matchmaker;
    private final SavedDataReader savedData;
    private final Ratings ratings;
    private final LongSupplier nanos;
    private final Map<String, RankedQueue> queues = new ConcurrentHashMap<>();

    public RankedPlay(Matchmaker matchmaker, SavedDataReader savedData, Ratings ratings, LongSupplier nanos) {
        this.matchmaker = matchmaker;
        this.savedData = savedData;
        this.ratings = ratings;
        this.nanos = nanos;
    }

    /** Puts the guest into the queue, or keeps them in it. */
    public Wait ask(String gameType, String identity, JoinRequest request, Group.Seating seating) {
        GameVersion version = matchmaker.gameVersion(gameType);
        if (version.info().rankedPlayers() == 0)
            throw RequestRefusal.of(
                    JoinError.BAD_REQUEST, version.info().schema().name() + " has no ranked play");
        RankedQueue queue = queues.computeIfAbsent(gameType, first -> new RankedQueue(nanos));
        try {
            matchmaker.check(request.guest());
            var unused = PlayerChoices.options(version.info().playerOptions(), request.options());
        } catch (RequestRefusal refusal) {
            queue.remove(identity);
            throw refusal;
        }
        if (!queue.renew(identity, request)) {
            savedData.check(version, request);
            queue.add(identity, request, ratings.of(identity, gameType).points());
        }
        for (Group group : queue.pair(version.info())) seat(group, queue, seating);
        return queue.waitOf(identity).orElseThrow(() -> RequestRefusal.conflict("you have left the queue"));
    }

    public void leave(String gameType, String identity) {
        Optional.ofNullable(queues.get(gameType)).ifPresent(queue -> queue.remove(identity));
    }

    private static void seat(Group group, RankedQueue queue, Group.Seating seating) {
        Group.Seats seats = null;
        try {
            seats = seating.seat(group);
        } catch (RequestRefusal refusal) {
            // The host is full, or one of them has just been banned and hears so when they next ask.
        } finally {
            queue.seated(group, seats);
        }
    }
}
