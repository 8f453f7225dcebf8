package cabinet.server.modding;

import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.match.Match;
import cabinet.engine.match.Rerun;
import cabinet.engine.record.JournalEntry;
import cabinet.engine.rules.Game;
import cabinet.server.match.Fault;
import cabinet.server.match.MatchNote;
import cabinet.server.match.Resumption;
import cabinet.server.match.SavedMatch;
import cabinet.wire.Outcome;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a journal played again.
 *
 * @param scriptEngine what ran the script now; null for a game in Java
 * @param ticks how far the game got
 * @param checked how many of the journal's hashes and checksums the match was compared with
 * @param differsAtTick the first of them that it differed from
 * @param stateHash null after an error, as are the standings
 * @param error what the game threw now
 * @param lastTickWasWhole whether the host got through the journal's last tick
 * @param outcome how the match ended on its host, if it has
 * @param hostError what it threw there, or why the host ended it
 */
record RerunReport(
        String matchId,
        String gameType,
        String version,
        @Nullable String scriptEngine,
        int ticks,
        int checked,
        @Nullable Integer differsAtTick,
        @Nullable String stateHash,
        @Nullable List<Standing> standings,
        @Nullable Thrown error,
        boolean lastTickWasWhole,
        @Nullable Outcome outcome,
        @Nullable String hostError) {
    record Thrown(int tick, String summary, String stackTrace) {}

    /** Plays on after a hash that differs, since a fixed version's state may. */
    static RerunReport of(Game game, SavedMatch saved, Resumption.Entries entries) throws IOException {
        MatchNote.Opened opened = saved.opened();
        Match match = new Match(game, opened.seed(), () -> 0, 0);
        Rerun rerun = new Rerun(match, () -> {});
        int checked = 0;
        Integer differsAt = null;
        String hash = null;
        List<Standing> standings = null;
        Thrown error = null;
        boolean whole = false;
        try {
            for (JournalEntry entry = entries.next(); entry != null; entry = entries.next()) {
                if (!rerun.apply(entry) && differsAt == null)
                    differsAt = match.world().tick();
                boolean check = entry instanceof JournalEntry.Checkpoint || entry instanceof JournalEntry.TickSum;
                if (check) checked++;
                if (check || entry instanceof JournalEntry.Input) whole = check;
            }
            // A host asks this between ticks.
            if (whole && match.phase() == Phase.RUNNING) match.peopleWithTheTurn();
            // The ranking is asked only where the host asked it.
            boolean ranked = match.phase() == Phase.ENDED
                    || saved.ended()
                            .filter(ended -> ended.outcome() != Outcome.CRASHED)
                            .isPresent();
            standings = ranked ? match.standings() : match.unranked();
            hash = match.stateHash();
        } catch (RuntimeException | Error thrown) {
            Fault fault = Fault.thrown(thrown);
            error = new Thrown(match.world().tick(), fault.summary(), fault.stackTrace());
        }
        return new RerunReport(
                opened.matchId(),
                opened.gameType(),
                opened.version(),
                game.remote().engine().orElse(null),
                match.world().tick(),
                checked,
                differsAt,
                hash,
                standings,
                error,
                whole,
                saved.ended().map(MatchNote.Ended::outcome).orElse(null),
                saved.ended().map(MatchNote.Ended::fault).map(Fault::summary).orElse(null));
    }
}
