package cabinet.server.seat;

import cabinet.server.identity.SecretDigests;
import cabinet.wire.Ticket;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Every ticket of this host: the seat it opens or, for a while, why that seat is gone. It keeps only digests. Any thread may call. */
public final class Tickets {
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(10);
    private static final int MAX_REMEMBERED = 200_000;

    /**
     * What became of a ticket's seat.
     *
     * @param detail what its holder is told
     * @param until when a ban ends, if it does
     * @param nextTicket of the seat that its holder has been moved to
     */
    public record Gone(
            Departure reason,
            String matchId,
            String detail,
            @Nullable Instant until,
            @Nullable String nextTicket) {
        public static Gone of(Departure reason, String matchId) {
            return new Gone(reason, matchId, reason.explanation(), null, null);
        }

        /** In the game's own words, if it has any. */
        public Gone saying(String words) {
            return words.isEmpty() ? this : new Gone(reason, matchId, words, until, nextTicket);
        }

        public Gone lastingUntil(@Nullable Instant end) {
            return new Gone(reason, matchId, detail, end, nextTicket);
        }

        public Gone leadingTo(String ticket) {
            return new Gone(reason, matchId, detail, until, ticket);
        }
    }

    private final SecureRandom random = new SecureRandom();
    private final Map<String, Seat> live = new ConcurrentHashMap<>();
    private final Cache<String, Gone> gone;

    public Tickets(LongSupplier nanos) {
        gone = Caffeine.newBuilder()
                .ticker(nanos::getAsLong)
                .executor(Runnable::run)
                .expireAfterWrite(REMEMBERED_FOR)
                .maximumSize(MAX_REMEMBERED)
                .build();
    }

    /** Cuts off the seat's connection, if it has one, and gives it a fresh ticket. */
    public Optional<Reservation> rejoin(Ticket ticket) {
        return seat(ticket).flatMap(seat -> seat.table.rejoin(seat, digestOf(ticket)));
    }

    public Optional<Gone> gone(Ticket ticket) {
        return Optional.ofNullable(gone.getIfPresent(digestOf(ticket)));
    }

    static String digestOf(Ticket ticket) {
        return SecretDigests.of(ticket.toHex());
    }

    Ticket draw(MatchTag match) {
        return match.drawTicket(random);
    }

    long drawKey() {
        return random.nextLong();
    }

    public Optional<Seat> seat(Ticket ticket) {
        return Optional.ofNullable(live.get(digestOf(ticket)));
    }

    void admit(String digest, Seat seat) {
        live.put(digest, seat);
    }

    void revoke(String digest) {
        live.remove(digest);
    }

    void retire(String digest, Gone reason) {
        gone.put(digest, reason);
        live.remove(digest);
    }
}
