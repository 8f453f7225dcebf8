package cabinet.server.match;

import cabinet.engine.Standing;
import cabinet.server.identity.Guest;
import cabinet.server.identity.NameRedactor;
import cabinet.wire.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees a match recorded exactly once. It keeps a snapshot of who plays, so that the watchdog can record a match whose
 * own thread never comes back.
 */
final class MatchReporter {
    /** Past this, clients are let go without a result rather than kept waiting on a failing disk. */
    static final int DURABLE_WITHIN_SECONDS = 10;

    private static final Logger LOG = LoggerFactory.getLogger(MatchReporter.class);

    private final LiveMatch live;

    private final MatchServices services;
    private final AtomicBoolean recorded = new AtomicBoolean();
    private final CompletableFuture<Void> durable = new CompletableFuture<>();
    private volatile @Nullable MatchReport report;

    MatchReporter(LiveMatch live, MatchServices services) {
        this.live = live;

        this.services = services;
    }

    Optional<MatchReport> report() {
        return Optional.ofNullable(report);
    }

    /** Notes the start, before any of the game's code can fail. */
    MatchReport begin(Map<String, Object> options, Instant at) {
        MatchReport first = new MatchReport(
                live.matchId(),
                live.gameVersion(),
                live.description().room(),
                live.description().ranked(),
                live.description().seed(),
                options,
                at,
                List.of(),
                Map.of(),
                null,
                null);
        report = first;
        return first;
    }

    MatchReport update(List<Standing> standings, Map<Integer, Guest> people) {
        MatchReport next = current().with(standings, people, null);
        report = next;
        return next;
    }

    /**
     * Records the match as last updated, unless it already is. The future says when the record is durable. The end goes
     * into the journal first, so any host that resumes the match comes to the same result, and one that has lost the
     * match finds out before it records anything.
     */
    CompletableFuture<Void> record(
            Outcome outcome, @Nullable Fault fault, Supplier<CompletableFuture<Void>> recordStays) {
        if (recorded.getAndSet(true)) return durable;
        live.seats().stopAdmitting();
        live.journal.note(new MatchNote.Ended(outcome, fault));
        live.journal.flush().join();
        if (live.journal.ownership() != MatchJournal.Ownership.SURE) live.suspend();
        if (live.isSetAside()) {
            durable.complete(null);
            return durable;
        }
        MatchReport last = current();
        if (fault != null && !fault.equals(live.control.stopCause()))
            tell(fault.without(new NameRedactor(
                    last.people().values().stream().map(Guest::name).toList())));

        var ending = new MatchReport.Ending(services.clock().instant(), outcome, fault);
        MatchReport ended = last.with(last.standings(), last.people(), ending);
        report = ended;
        // A match that has its result is never resumed, so what it saved must be safe first.
        live.saves.whenSafe().join();
        var unused = CompletableFuture.allOf(
                        recordStays.get(), services.listener().ended(ended))
                .thenRun(() -> durable.complete(null));
        return durable;
    }

    private MatchReport current() {
        return report().orElseGet(() -> begin(Map.of(), services.clock().instant()));
    }

    /** Only the match's record gets the fault with its players' names, since an erasure can reach them there. */
    private void tell(Fault nameless) {
        GameVersion gameVersion = live.gameVersion();
        LOG.warn(
                "Match {} of {} {} failed: {}",
                live.matchId(),
                gameVersion.gameType(),
                gameVersion.version(),
                nameless.summary());
        live.lease.failed(nameless);
    }
}
