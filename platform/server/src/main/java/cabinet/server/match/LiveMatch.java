package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.server.seat.Departure;
import cabinet.server.seat.SeatTable;
import cabinet.wire.Outcome;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A match as every thread but its own sees it: its seats, snapshots of its state, and orders for its thread. */
public final class LiveMatch {
    /** What the match's thread last published. */
    public record Status(Phase phase, int bots, @Nullable Instant startedAt) {}

    final Orders orders = new Orders();
    final Resources resources = new Resources();
    final Catalog.Lease lease;
    final Closing closing;

    private final Edition edition;
    private final SeatTable seats;
    private final @Nullable String room;
    private final @Nullable String opener;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final AtomicBoolean closeBegun = new AtomicBoolean();
    private volatile Status status = new Status(Phase.WAITING, 0, null);
    private volatile Figures figures = Figures.NONE;
    private volatile Lineup lineup;

    LiveMatch(
            Edition edition,
            Catalog.Lease lease,
            SeatTable seats,
            @Nullable String room,
            @Nullable String opener,
            long seed,
            Venue venue) {
        this.edition = edition;
        this.lease = lease;
        this.seats = seats;
        this.room = room;
        this.opener = opener;
        this.lineup = Lineup.ofNobody(edition.info());
        this.closing = new Closing(this, seed, venue);
    }

    public String matchId() {
        return seats.matchId();
    }

    public Edition edition() {
        return edition;
    }

    public SeatTable seats() {
        return seats;
    }

    /** The private room's code. */
    public Optional<String> room() {
        return Optional.ofNullable(room);
    }

    public Status status() {
        return status;
    }

    public Figures figures() {
        return figures;
    }

    /** Empty in a game without teams. */
    public Lineup lineup() {
        return lineup;
    }

    /** The match as it would be recorded now; empty before the start. */
    public Optional<MatchReport> report() {
        return closing.report();
    }

    /** Completes when the seats are gone and the game ID is free. */
    public CompletableFuture<Void> closed() {
        return closed.copy();
    }

    /** Starts a private room's match, with plain options that have been checked. */
    public void start(Map<String, Object> options, boolean bots) {
        if (!edition.info().openMidMatch()) seats.stopAdmitting();
        orders.start(new Orders.Start(options, bots));
    }

    /** Whether the match has started or been told to. */
    public boolean hasStarted() {
        return status.phase() != Phase.WAITING || orders.start() != null;
    }

    /** Ends the match at its next tick, with the standings as they are. One still waiting is discarded. */
    public void stop(Outcome outcome) {
        seats.stopAdmitting();
        orders.stop(outcome);
    }

    /** Freezes or thaws the world. Clients stay connected. */
    public void pause(boolean paused) {
        orders.pause(paused);
    }

    /** Runs one tick of a paused match. */
    public void step() {
        orders.step();
    }

    /** Runs the question on the match's thread, between ticks. Fails if too many wait or the match closes first. */
    public <T> CompletableFuture<T> ask(Function<Match, T> question) {
        return orders.ask(question);
    }

    /** Player-ticks a second with every place filled. */
    long work() {
        return (long) edition.info().maxPlayers() * edition.info().tickRate();
    }

    /** The network that the match counts against. */
    public @Nullable String opener() {
        return opener;
    }

    void publish(Status next) {
        status = next;
    }

    void publish(Lineup next) {
        lineup = next;
    }

    void publish(Figures next) {
        figures = next;
    }

    /** Frees the seats and the game ID. Any thread may call, and only the first call counts. */
    void close(Departure reason) {
        if (closeBegun.getAndSet(true)) return;
        seats.close(reason);
        orders.close();
        closed.complete(null);
    }

    public boolean isClosed() {
        return closeBegun.get();
    }
}
