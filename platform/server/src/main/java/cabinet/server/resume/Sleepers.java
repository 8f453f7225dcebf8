package cabinet.server.resume;

import cabinet.server.history.History;
import cabinet.server.identity.Guest;
import cabinet.server.journal.DamagedJournal;
import cabinet.server.journal.JournalRow;
import cabinet.server.journal.Journals;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.OpenMatch;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.MatchTag;
import cabinet.wire.Ticket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Finds the matches that sleep, and wakes them. Every method blocks on the database. */
public final class Sleepers {
    static final String SLEPT_TOO_LONG = "nobody woke it within the time that it may sleep";

    /** A slow game is rerun in far less, so its player is spared a second request. */
    private static final Duration WAKING_AWAITED = Duration.ofSeconds(3);

    private final Resumer resumer;
    private final Journals journals;
    private final History history;
    private final Matchmaker matchmaker;
    private final InstantSource clock;

    public Sleepers(Resumer resumer, Journals journals, History history, Matchmaker matchmaker, InstantSource clock) {
        this.resumer = resumer;
        this.journals = journals;
        this.history = history;
        this.matchmaker = matchmaker;
        this.clock = clock;
    }

    /**
     * Those that this guest has played in.
     *
     * @param played the matches that some node is known to play
     * @throws RequestRefusal if another of the guest's matches is between two hosts, and would be missed
     */
    public List<OpenMatch> of(String identity, Set<String> played) {
        List<OpenMatch> asleep = new ArrayList<>();
        for (String matchId : history.runningWith(identity)) {
            JournalRow row =
                    played.contains(matchId) ? null : journals.find(matchId).orElse(null);
            if (row != null && row.state() == JournalRow.State.LIVE)
                throw RequestRefusal.beingBroughtBack("one of your matches");
            if (row != null && row.sleeper() != null) asleep.add(row.sleeper());
        }
        return asleep;
    }

    /** Wakes the match that the ticket has a seat in, if that sleeps. See {@link #wake(String, Guest, Predicate)}. */
    public boolean wake(Ticket ticket, Guest waker) throws IOException {
        for (JournalRow row : journals.tagged(MatchTag.of(ticket))) {
            if (wake(row, waker, match -> hasSeatFor(ticket, row))) return true;
        }
        return false;
    }

    /**
     * Wakes a match that no node has answered for, if it sleeps and passes the test.
     *
     * @return whether it is played on this host now
     * @throws RequestRefusal if it is on its way to some host, or this one has no room for it
     */
    public boolean wake(String matchId, Guest waker, Predicate<OpenMatch> mayWake) throws IOException {
        Optional<JournalRow> row = journals.find(matchId);
        return row.isPresent() && wake(row.get(), waker, mayWake);
    }

    private boolean wake(JournalRow row, Guest waker, Predicate<OpenMatch> mayWake) throws IOException {
        if (row.state() == JournalRow.State.LIVE) throw RequestRefusal.beingBroughtBack("the match");
        OpenMatch match = row.sleeper();
        if (match == null || !mayWake.test(match)) return false;
        if (clock.instant().isAfter(Objects.requireNonNull(match.sleepsUntil()))) {
            resumer.interrupt(row, SLEPT_TOO_LONG);
            return false;
        }
        matchmaker
                .installed(match.hash(), match.gameType())
                .ifPresent(version -> matchmaker.makeRoomToWake(version.gameVersion(), waker));
        LiveMatch live = resumer.resume(row).orElse(null);
        if (live != null)
            live.caughtUp()
                    .completeOnTimeout(null, WAKING_AWAITED.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        if (live == null || live.isClosed()) throw RequestRefusal.beingBroughtBack("the match");
        return true;
    }

    /** A damaged journal opens to anyone, for its match to be recorded as interrupted. */
    private boolean hasSeatFor(Ticket ticket, JournalRow row) {
        try {
            return journals.read(row).saved().seats().stream().anyMatch(seat -> seat.isOpenedBy(ticket));
        } catch (DamagedJournal e) {
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
