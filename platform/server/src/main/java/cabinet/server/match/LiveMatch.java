package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.server.seat.Departure;
import cabinet.server.seat.SeatTable;
import cabinet.wire.Outcome;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A match as every thread but its own sees it: its seats, snapshots of its state, and control of its thread. */
public final class LiveMatch {
    /** What the match's thread last published. */
    public record Status(Phase phase, int bots, @Nullable Instant startedAt) {}

    final MatchControl control = new MatchControl();
    final Resources resources = new Resources();
    final GameCatalog.Lease lease;
    final MatchReporter reporter;

    private final MatchDescription description;
    private final SeatTable seats;

    private final @Nullable String opener;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final AtomicBoolean closeBegun = new AtomicBoolean();
    private volatile Status status = new Status(Phase.WAITING, 0, null);
    private volatile MatchStats stats = MatchStats.NONE;
    private volatile TeamLineup lineup;

    LiveMatch(
            MatchDescription description,
            GameCatalog.Lease lease,
            SeatTable seats,
            @Nullable String opener,
            MatchServices services) {
        this.description = description;
        this.lease = lease;
        this.seats = seats;
        this.opener = opener;
        this.lineup = TeamLineup.ofNobody(description.gameVersion().info());
        this.reporter = new MatchReporter(this, services);
    }

    public MatchDescription description() {
        return description;
    }

    public String matchId() {
        return description.matchId();
    }

    public GameVersion gameVersion() {
        return description.gameVersion();
    }

    public SeatTable seats() {
        return seats;
    }

    public boolean isPublic() {
        return description.isPublic();
    }

    public Status status() {
        return status;
    }

    public MatchStats stats() {
        return stats;
    }

    /** Empty in a game without teams. */
    public TeamLineup lineup() {
        return lineup;
    }

    /** The match as it would be recorded now; empty before the start. */
    public Optional<MatchReport> report() {
        return reporter.report();
    }

    /** Completes when the seats are gone and the game ID is free. */
    public CompletableFuture<Void> closed() {
        return closed.copy();
    }

    /**
     * The one way to start a match: a public one's own thread calls it after the countdown, and a room's creator asks
     * for it.
     */
    public void start(MatchStart start) {
        if (!gameVersion().info().openMidMatch()) seats.stopAdmitting();
        control.start(start);
    }

    /** Whether the match has started or been told to. */
    public boolean hasStarted() {
        return status.phase() != Phase.WAITING || control.start() != null;
    }

    /** Ends the match at its next tick, with the standings as they are. One still waiting is discarded. */
    public void stop(Outcome outcome) {
        seats.stopAdmitting();
        control.stop(outcome);
    }

    /** Freezes or thaws the world. Clients stay connected. */
    public void pause(boolean paused) {
        control.pause(paused);
    }

    /** Runs one tick of a paused match. */
    public void step() {
        control.step();
    }

    /** Runs the question on the match's thread, between ticks. Fails if too many wait or the match closes first. */
    public <T> CompletableFuture<T> ask(Function<Match, T> question) {
        return control.ask(question);
    }

    /** The network that the match counts against. */
    public @Nullable String opener() {
        return opener;
    }

    void publish(Status next) {
        status = next;
    }

    void publish(TeamLineup next) {
        lineup = next;
    }

    void publish(MatchStats next) {
        stats = next;
    }

    /** Frees the seats and the game ID. Any thread may call, and only the first call counts. */
    void close(Departure reason) {
        if (closeBegun.getAndSet(true)) return;
        seats.close(reason);
        control.close();
        closed.complete(null);
    }

    public boolean isClosed() {
        return closeBegun.get();
    }
}
