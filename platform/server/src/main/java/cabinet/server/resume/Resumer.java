package cabinet.server.resume;

import cabinet.server.history.History;
import cabinet.server.history.MatchRecord;
import cabinet.server.journal.DamagedJournal;
import cabinet.server.journal.JournalRow;
import cabinet.server.journal.Journals;
import cabinet.server.match.Fault;
import cabinet.server.match.GameCatalog;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchNote;
import cabinet.server.match.Resumption;
import cabinet.server.match.SavedMatch;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.rooms.Rooms;
import cabinet.wire.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings a journal's match back on this host, or records why that cannot be. Every method blocks on the database. */
public final class Resumer {
    private static final Logger LOG = LoggerFactory.getLogger(Resumer.class);

    private final Journals journals;
    private final History history;
    private final Matchmaker matchmaker;
    private final Rooms rooms;
    private final Runnable enforceBans;
    private final InstantSource clock;

    private final Claims claims;

    /** @param enforceBans frees the seats of those who were banned while no host played their match */
    public Resumer(
            Journals journals,
            History history,
            Matchmaker matchmaker,
            Rooms rooms,
            Runnable enforceBans,
            InstantSource clock) {
        this.journals = journals;
        this.claims = new Claims(journals);
        this.history = history;
        this.matchmaker = matchmaker;
        this.rooms = rooms;
        this.enforceBans = enforceBans;
        this.clock = clock;
    }

    /** Empty if another host was quicker, this one has no room, or the match is over by now. It has yet to be rerun. */
    Optional<LiveMatch> resume(JournalRow unowned) throws IOException {
        return claims.use(unowned, this::resumeClaimed);
    }

    /** Ends a match that no host plays, without rerunning it. */
    void interrupt(JournalRow unowned, String cause) throws IOException {
        claims.use(unowned, claimed -> giveUp(claimed, cause));
    }

    /** Lets the journal go if the match's result is in the database, and returns whether it is. */
    boolean settle(String matchId) throws IOException {
        Optional<MatchRecord> result = history.storedResult(matchId);
        if (result.isEmpty()) return false;
        journals.settle(matchId, result.get().outcome() == Outcome.CRASHED && !history.hasErasedPlayers(matchId));
        return true;
    }

    void returnUnusedClaims() {
        claims.returnUnused();
    }

    private Optional<LiveMatch> resumeClaimed(JournalRow row) throws IOException {
        // Its result may be in this host's spool.
        history.flush();
        if (settle(row.matchId())) return Optional.empty();
        if (history.hasErasedPlayers(row.matchId())) return giveUp(row, JournalErasure.CAUSE);
        Optional<String> objection = ResumeRules.against(row);
        if (objection.isPresent()) return giveUp(row, objection.get());
        try {
            return resumeFrom(journals.read(row), row);
        } catch (DamagedJournal e) {
            return giveUp(row, "its journal cannot be used: " + e.getMessage());
        }
    }

    private Optional<LiveMatch> resumeFrom(Journals.Claimed journal, JournalRow row) throws IOException {
        SavedMatch saved = journal.saved();
        MatchNote.Ended ended = saved.ended().orElse(null);
        if (ended != null && ended.fault() != null) return end(row, ended.outcome(), ended.fault());
        MatchNote.Opened opened = saved.opened();
        GameCatalog.Installed version =
                matchmaker.installed(opened.hash(), opened.gameType()).orElse(null);
        if (version == null)
            return giveUp(row, "version " + opened.version() + ", which it began on, is no longer there");
        Optional<String> objection = ResumeRules.against(
                saved, version.gameVersion().info(), Duration.between(journal.writtenAt(), clock.instant()));
        if (objection.isPresent()) return giveUp(row, objection.get());

        Consumer<LiveMatch> room = opened.room() == null ? match -> {} : rooms.seize(opened.room());
        Resumption resumption = journal.reopen();
        // Nothing may fail from here on, or the claim would be given back while the match is played.
        Optional<LiveMatch> live = matchmaker.resume(version, resumption);
        if (live.isEmpty()) {
            resumption.journal().release();
            return live;
        }
        enforceBans.run();
        room.accept(live.get());
        return live;
    }

    private Optional<LiveMatch> giveUp(JournalRow claimed, String cause) throws IOException {
        return end(claimed, Outcome.INTERRUPTED, Fault.interruption(cause));
    }

    /** The cause may quote the game, and so a player's name, which only the record may hold. */
    private Optional<LiveMatch> end(JournalRow claimed, Outcome outcome, Fault cause) throws IOException {
        LOG.warn("Match {} is not resumed, and ends as {}; its record says why", claimed.matchId(), outcome.label());
        history.cutOff(claimed.matchId(), outcome, cause);
        // A match that never started has no record.
        if (!settle(claimed.matchId())) journals.settle(claimed.matchId(), false);
        return Optional.empty();
    }
}
