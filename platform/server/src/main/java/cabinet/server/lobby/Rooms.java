package cabinet.server.lobby;

import cabinet.server.http.RateLimit;
import cabinet.server.seat.Guest;
import cabinet.wire.JoinError;
import cabinet.wire.Ticket;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The private rooms, by code. Guarded by its own lock, which is taken before any room's. */
public final class Rooms {
    /** Without the letters and digits that are mistaken for each other: nearly a billion codes. */
    private static final String ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

    private static final int CODE_LENGTH = 6;
    private static final int MAX_ROOMS = 10_000;
    private static final int MAX_ROOMS_PER_NETWORK = 200;
    private static final int WRONG_CODES = 60;
    private static final Duration THEN_ONE_EVERY = Duration.ofSeconds(2);

    private final Map<String, Room> byCode = new HashMap<>();
    private final SecureRandom random = new SecureRandom();
    private final Matchmaker matchmaker;
    private final LongSupplier nanos;
    private final RateLimit wrongCodes;

    public Rooms(Matchmaker matchmaker, LongSupplier nanos) {
        this.matchmaker = matchmaker;
        this.nanos = nanos;
        this.wrongCodes = new RateLimit(WRONG_CODES, THEN_ONE_EVERY, nanos);
    }

    synchronized Room create(
            Guest creator, String gameType, @Nullable Map<String, Object> options, @Nullable Boolean bots) {
        matchmaker.check(creator);
        byCode.values().removeIf(Room::isForgotten);
        String network = creator.network();
        if (network != null
                && byCode.values().stream()
                                .filter(room -> network.equals(room.network))
                                .count()
                        >= MAX_ROOMS_PER_NETWORK) {
            throw AddressLimits.over(MAX_ROOMS_PER_NETWORK + " rooms");
        }
        if (byCode.size() >= MAX_ROOMS) throw Refusals.of(JoinError.UNAVAILABLE, "the server is full of rooms");
        Room room = new Room(freeCode(), Ticket.draw(random).toHex(), network, gameType, matchmaker, nanos);
        room.configure(options, bots);
        byCode.put(room.code, room);
        return room;
    }

    /** A guesser is refused even a right code, or the limit would slow nothing. */
    Room find(String typed, Guest guest) {
        String network = guest.network();
        if (network != null && wrongCodes.isSpent(network)) {
            throw Refusals.of(JoinError.OVER_LIMIT, "too many wrong room codes from your address; wait a few seconds");
        }
        Optional<Room> room = find(typed);
        if (room.isEmpty() && network != null) wrongCodes.take(network);
        return room.orElseThrow(() -> Refusals.of(JoinError.UNKNOWN_MATCH, "no room has this code"));
    }

    /** Takes the code as people type it: in either case, with spaces or hyphens. */
    synchronized Optional<Room> find(String typed) {
        return Optional.ofNullable(byCode.get(typed.replaceAll("[\\s-]", "").toUpperCase(Locale.ROOT)))
                .filter(room -> !room.isForgotten());
    }

    private String freeCode() {
        while (true) {
            String code = random.ints(CODE_LENGTH, 0, ALPHABET.length())
                    .mapToObj(index -> ALPHABET.substring(index, index + 1))
                    .collect(Collectors.joining());
            if (!byCode.containsKey(code)) return code;
        }
    }
}
