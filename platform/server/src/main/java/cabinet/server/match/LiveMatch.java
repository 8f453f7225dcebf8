package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.server.identity.Guest;
import cabinet.server.saves.MatchSaves;
import cabinet.server.seat.Departure;
import cabinet.server.seat.MatchTag;
import cabinet.server.seat.Seat;
import cabinet.server.seat.SeatTable;
import cabinet.wire.Outcome;
import cabinet.wire.Schema;
import cabinet.wire.UserId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    final MatchJournal journal;
    final MatchSaves saves;
    final MatchTag tag;

    private final MatchDescription description;
    private final SeatTable seats;

    private final @Nullable String opener;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final AtomicBoolean closeBegun = new AtomicBoolean();
    private final MatchListener listener;

    private final CompletableFuture<Void> caughtUp = new CompletableFuture<>();

    private volatile Status status = new Status(Phase.WAITING, 0, null);
    private volatile MatchStats stats = MatchStats.NONE;
    private volatile TeamLineup lineup;
    private volatile Set<Seat> withTheTurn = Set.of();
    private volatile Set<String> dismissed = Set.of();
    private volatile MatchStart plan;
    private volatile boolean available;
    private volatile boolean setAside;

    LiveMatch(
            MatchDescription description,
            GameCatalog.Lease lease,
            SeatTable seats,
            @Nullable String opener,
            MatchJournal journal,
            MatchServices services) {
        this.journal = journal;
        this.tag = MatchTag.of(description.matchId());
        this.listener = services.listener();
        this.description = description;
        this.lease = lease;
        this.seats = seats;
        this.opener = opener;
        this.saves = services.saves()
                .open(description.matchId(), description.gameVersion().info(), this::flushIfOwned);
        this.lineup = TeamLineup.ofNobody(description.gameVersion().info());
        this.reporter = new MatchReporter(this, services);
        this.plan = MatchStart.byDefault(description);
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

    /** Empty before the start and after the end. */
    public Optional<OpenMatch> asOpenMatch() {
        Status now = status;
        if (now.phase() != Phase.RUNNING || now.startedAt() == null) return Optional.empty();
        Schema schema = gameVersion().info().schema();
        List<OpenMatch.SeatHolder> holders = seats.seats().stream()
                .filter(seat -> !seat.isSpectator())
                .map(seat -> new OpenMatch.SeatHolder(
                        UserId.player(seat.userId()),
                        seat.name(),
                        seat.guest().identity(),
                        Optional.ofNullable(lineup.teams().get(seat))
                                .map(schema.teams()::get)
                                .orElse(null),
                        withTheTurn.contains(seat)))
                .toList();
        return Optional.of(new OpenMatch(
                matchId(),
                schema.id(),
                schema.name(),
                gameVersion().hash(),
                description.room(),
                now.startedAt(),
                holders,
                null));
    }

    /** Present once it has started, if it sleeps while its players are away. */
    public Optional<Duration> sleepsFor() {
        return report().flatMap(started -> gameVersion().info().sleepsFor(started.options()));
    }

    /** False while it is being rerun, and while another node may be taking it over. Nobody can play then. */
    public boolean isAvailable() {
        return available;
    }

    /** Completes once a resumed match has been rerun, or has closed. */
    public CompletableFuture<Void> caughtUp() {
        return caughtUp.copy();
    }

    /** Completes once its seats as they are would survive a kill, or within a second. */
    public CompletableFuture<Void> seatsSaved() {
        return journal.flush();
    }

    /** Completes when the seats are gone and the game ID is free. */
    public CompletableFuture<Void> closed() {
        return closed.copy();
    }

    /** Says how it would be played if it started now. */
    public void plan(MatchStart next) {
        plan = next;
    }

    MatchStart plan() {
        return plan;
    }

    /** Whether its rules have removed this person. */
    public boolean hasDismissed(Guest guest) {
        return guest.identity() != null && dismissed.contains(guest.identity());
    }

    /**
     * The one way to start a match: its own thread calls it for one that starts by itself, and a room's creator asks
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

    /** The same, with a cause for its record. */
    public void interrupt(String cause) {
        control.explainStop(Fault.interruption(cause));
        stop(Outcome.INTERRUPTED);
    }

    /** Ends an endless match with its next tick, and tells its players to join a fresh one. */
    public void renew() {
        seats.stopAdmitting();
        control.renew();
    }

    /** Says whether newcomers now go to another version. An endless match then winds down. */
    public void setSuperseded(boolean now) {
        control.setSuperseded(now);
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

    void publishDismissed(Set<String> identities) {
        dismissed = identities;
    }

    void publishTurns(Set<Seat> next) {
        withTheTurn = next;
    }

    void setAvailable(boolean now) {
        available = now;
        if (now) caughtUp.complete(null);
    }

    /** Frees the seats and the game ID. Any thread may call, and only the first call counts, also among those below. */
    void close(Departure reason) {
        if (closeBegun.getAndSet(true)) return;
        // First, so that a match which is resumed in order to be recorded still has its seats.
        journal.finish();
        seats.close(reason);
        completeClosing();
    }

    /** Closes the match without a result, for any host to resume. */
    void suspend() {
        setAside(journal::release);
    }

    /** The same, for a cause that may come again. */
    void suspendAfterFailure() {
        setAside(journal::releaseAfterFailure);
    }

    /** The same, and whoever takes it up records it as interrupted. */
    void giveUp(String cause) {
        journal.note(new MatchNote.Ended(Outcome.INTERRUPTED, Fault.interruption(cause)));
        suspend();
    }

    /** Does nothing if a player has just connected. */
    void sleep(Duration longest) {
        OpenMatch asItIs = asOpenMatch().orElseThrow();
        if (seats.setAsideIfNoPlayerIsConnected()) setAside(() -> journal.sleep(asItIs, longest));
    }

    private void setAside(Runnable closeJournal) {
        if (closeBegun.getAndSet(true)) return;
        setAside = true;
        listener.setAside(matchId(), caughtUp.isDone());
        // Before the seats go, which the match's thread would write down as its players leaving.
        closeJournal.run();
        seats.setAside();
        completeClosing();
    }

    /** A match that has been taken over must show its players nothing more. */
    private CompletableFuture<Boolean> flushIfOwned() {
        return journal.flush().thenApply(done -> {
            boolean lost = journal.ownership() == MatchJournal.Ownership.LOST;
            if (lost) seats.dropAll();
            return !lost;
        });
    }

    private void completeClosing() {
        saves.close();
        control.close();
        closed.complete(null);
        caughtUp.complete(null);
    }

    /** Whether it has left this host without being over. */
    public boolean isSetAside() {
        return setAside;
    }

    public boolean isClosed() {
        return closeBegun.get();
    }
}
