package cabinet.server.seat;

import cabinet.server.identity.Guest;
import cabinet.wire.Protocol;
import cabinet.wire.UserId;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One guest's hold on a user ID, from the join until the ID returns to the pool; the next holder gets a new object. A
 * spectator has one too, though it takes none of the match's places. Mutable fields are guarded by the table's lock.
 */
public final class Seat {
    final SeatTable table;
    private final int serial;
    private final int userId;
    private final SeatRequest request;
    private final String name;

    final SeatTickets tickets;

    /** The keys given out in welcomes, oldest first. */
    final Map<Peer, Long> offers = new LinkedHashMap<>(2);

    /** When a reserved seat lapses, in nanoseconds, and the reason it will give. */
    long deadline;

    Departure lapse = Departure.LAPSED;

    /** Null while the seat is reserved. Also read without the lock, for every packet. */
    volatile @Nullable SeatConnection connection;

    volatile @Nullable Integer chosenTeam;

    /** See {@link SavedSeat#lastEvent}. */
    volatile int lastEvent;

    /** Completes once the game has let its holder in, or with the game's reason why not; or with nothing when the seat goes. */
    final CompletableFuture<Optional<String>> refusal = new CompletableFuture<>();

    Seat(SeatTable table, int serial, int userId, SeatRequest request, String name, Tickets all) {
        this.serial = serial;
        this.tickets = new SeatTickets(this, all);
        this.table = table;
        this.userId = userId;
        this.request = request;
        this.name = name;

        this.chosenTeam = request.team();
    }

    public int serial() {
        return serial;
    }

    public int savedLastEvent() {
        return lastEvent;
    }

    public int userId() {
        return userId;
    }

    public Guest guest() {
        return request.guest();
    }

    /** The guest's name, made unique within the match. */
    public String name() {
        return name;
    }

    public SeatRequest request() {
        return request;
    }

    /** The team that was asked for, if one was. */
    public @Nullable Integer chosenTeam() {
        return chosenTeam;
    }

    public @Nullable SeatConnection connection() {
        return connection;
    }

    public boolean isSpectator() {
        return UserId.player(userId) == UserId.SPECTATOR;
    }

    /** Such a seat is a spectator's too. */
    public boolean isScreen() {
        return request.screen();
    }

    public boolean isOverUdp() {
        return request.protocol() != Protocol.WEBSOCKET;
    }

    public String matchId() {
        return table.matchId();
    }

    /** What its holder's stay is recorded under, if the match is endless. */
    public String stayId() {
        return stayId(matchId(), serial);
    }

    public static String stayId(String matchId, int serial) {
        return UUID.nameUUIDFromBytes((matchId + ":" + serial).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    public CompletableFuture<Optional<String>> refusal() {
        return refusal.copy();
    }

    public void noteLetIn() {
        refusal.complete(Optional.empty());
    }

    SavedSeat saved() {

        return new SavedSeat(
                serial,
                userId,
                request.askingFor(chosenTeam),
                name,
                tickets.current(),
                tickets.superseded(),
                lastEvent);
    }
}
