package cabinet.server.resume;

import cabinet.engine.rules.GameInfo;
import cabinet.engine.sim.Simulation;
import cabinet.server.journal.JournalRow;
import cabinet.server.match.SavedMatch;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** Why a match must not be resumed, as far as that can be told without rerunning it. */
final class ResumeRules {
    /** No client waits for longer. */
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(10);

    private static final int STRIKES = 2;

    /** For a match that takes hosts down which never start again to say so. */
    private static final int MAX_RESUMES = 20;

    private ResumeRules() {}

    /** What the row alone shows. It comes first, since even reading a journal may be what takes a host down. */
    static Optional<String> against(JournalRow claimed) {
        if (claimed.strikes() >= STRIKES)
            return Optional.of("the host went down twice while its game's code was running");
        if (claimed.resumes() <= MAX_RESUMES) return Optional.empty();
        return Optional.of("it was resumed " + MAX_RESUMES
                + " times, and each time its host or its script's runner failed before it had played on");
    }

    /** @param away since the journal was last written */
    static Optional<String> against(SavedMatch saved, GameInfo game, Duration away) {
        int engine = saved.opened().engine();
        if (engine != Simulation.REVISION) {
            return Optional.of("it began on revision %d of the engine, and this host has %d"
                    .formatted(engine, Simulation.REVISION));
        }
        // All that is left of it is to record it.
        if (saved.ended().isPresent()) return Optional.empty();
        Duration allowed = saved.started()
                .flatMap(started -> game.sleepsFor(started.options()))
                .map(LONGEST_OUTAGE::plus)
                .orElse(LONGEST_OUTAGE);
        if (away.compareTo(allowed) <= 0) return Optional.empty();
        return Optional.of("its players had been away for too long when it could be resumed: "
                + DurationFormatUtils.formatDurationWords(away.toMillis(), true, true));
    }
}
