package cabinet.server.saves;

import cabinet.engine.match.Match;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.SavedField;
import cabinet.server.saves.SaveUpdate.Answer;
import cabinet.server.saves.SaveUpdate.Verdict;
import cabinet.server.saves.SaveWriter.Errand;
import cabinet.server.seat.SavedCopy;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One match's side of saved data, for its own thread. The game sees a person connect only once their row is this match's and
 * its copy is current. What it writes goes to the journal, then to the spool and, in a cluster, to the database, and only then
 * are the tick's packets {@linkplain #whenSafe sent}.
 */
public final class MatchSaves {
    /** Makes one for each match. */
    @FunctionalInterface
    public interface Source {
        MatchSaves open(String matchId, GameInfo game, Journalling journal);
    }

    /** The match's journal. */
    @FunctionalInterface
    public interface Journalling {
        /** Completes once all so far would survive a kill, with false if another node has taken the match. */
        CompletableFuture<Boolean> flush();
    }

    /** @param answer null if the database has not given one in time */
    private record News(
            SaveHold hold,
            SaveUpdate update,
            int copies,
            int wishes,
            @Nullable Answer answer) {}

    private final String matchId;
    private final GameInfo game;
    private final Journalling journal;
    private final SaveWriter writer;
    private final Map<String, SaveHold> holds = new HashMap<>();
    private final Queue<News> news = new ConcurrentLinkedQueue<>();

    // What the next update is about, and whether a connection waits for its answer, or has gone.
    private final Set<SaveHold> due = new LinkedHashSet<>();
    private boolean urgent;

    // Guarded by this object's lock, so that nothing is taken into use after the close.
    private boolean closed;
    private CompletableFuture<Void> spooled = CompletableFuture.completedFuture(null);

    private volatile CompletableFuture<Void> safe = spooled;

    MatchSaves(String matchId, GameInfo game, Journalling journal, SaveWriter writer) {
        this.matchId = matchId;
        this.game = game;
        this.journal = journal;
        this.writer = writer;
    }

    /** Before the game hears of a seat. It keeps a copy that it has already, unless this one is newer. */
    public void seat(String player, SavedCopy copy, Match match) {
        SaveHold hold = holds.get(player);
        if (hold != null && (hold.locked || hold.revision >= copy.revision())) return;
        holds.computeIfAbsent(player, first -> new SaveHold(player, 0)).startOver(copy.revision());
        match.load(player, copy.fields());
    }

    /** For somebody who was in a match that has been rerun. Their row may have moved on since. */
    public void adopt(String player) {
        if (game.saves().isEmpty()) return;
        due.add(holds.computeIfAbsent(player, first -> new SaveHold(player, SaveUpdate.UNKNOWN_REVISION)));
        urgent = true;
    }

    /** Says who has a connection now. */
    public void want(Set<String> connected) {
        for (SaveHold hold : holds.values()) {
            if (hold.wanted == connected.contains(hold.player)) continue;
            hold.wanted = !hold.wanted;
            hold.granted = false;
            hold.wishes++;
            due.add(hold);
            urgent = true;
        }
    }

    /** Whether the game may see this person's connection. */
    public boolean admits(@Nullable String player) {
        SaveHold hold = holds.get(player);
        return hold == null || hold.granted;
    }

    /**
     * Takes in the database's answers, before a step. Returns whether that may have changed whom it {@link #admits}.
     *
     * @param turnAway told of each person whose data this match cannot have
     */
    public boolean catchUp(Match match, Consumer<String> turnAway) {
        boolean changed = false;
        for (News next = news.poll(); next != null; next = news.poll()) {
            SaveHold hold = next.hold;
            boolean before = hold.granted;
            if (next.copies == hold.copies && !takeIn(next, match) && next.wishes == hold.wishes)
                turnAway.accept(hold.player);
            changed |= hold.granted != before;
        }
        return changed;
    }

    /** Sends what the game has written on its way. Never call it after a step that threw. */
    public void store(Match match) {
        if (holds.isEmpty()) return;
        match.takeSavedChanges(this::noteChanges);
        if (due.isEmpty()) return;
        List<News> asked = new ArrayList<>();
        boolean shown = false;
        for (SaveHold hold : due) {
            var update = new SaveUpdate(
                    hold.player,
                    game.id(),
                    matchId,
                    match.world().tick(),
                    hold.revision,
                    hold.unconfirmed.deepCopy(),
                    hold.wanted);
            asked.add(new News(hold, update, hold.copies, hold.wishes, null));
            shown |= !hold.unconfirmed.isEmpty();
        }
        send(asked, shown);
        due.clear();
        urgent = false;
    }

    /** Lets go of those who have no seat, once the database has all that they saved. Call it after {@link #store}. */
    public void forgetSettled(Set<String> seated, Match match) {
        for (SaveHold hold : List.copyOf(holds.values())) {
            if (seated.contains(hold.player) || hold.locked || !hold.unconfirmed.isEmpty()) continue;
            holds.remove(hold.player);
            // Answers that are still to come are about nothing.
            hold.startOver(hold.revision);
            match.unload(hold.player);
        }
    }

    /** Completes once all that the game has saved so far would survive the death of this host. Any thread may call. */
    public CompletableFuture<Void> whenSafe() {
        return safe;
    }

    /** Lets other matches have everybody's data. Any thread may call. */
    public synchronized void close() {
        if (game.saves().isEmpty()) return;
        closed = true;
        var unused = spooled.thenRun(() -> writer.close(matchId));
    }

    private void noteChanges(String player, ObjectNode changes) {
        SaveHold hold = holds.get(player);
        if (hold == null) return;
        hold.unconfirmed.setAll(changes);
        due.add(hold);
    }

    private synchronized void send(List<News> asked, boolean holdsBackPackets) {
        List<Errand> errands = asked.stream()
                .map(it -> new Errand(
                        closed ? it.update.released() : it.update,
                        answer -> news.add(new News(it.hold, it.update, it.copies, it.wishes, answer))))
                .toList();
        spooled = spooled.thenCombine(journal.flush(), (earlier, owned) -> owned)
                .thenCompose(owned -> writer.spool(owned ? errands : List.of()));
        CompletableFuture<Void> stored =
                urgent || writer.isShared() ? spooled.thenCompose(done -> writer.flush()) : spooled;
        if (urgent) {
            var unused = stored.thenRun(() -> news.addAll(asked));
        }
        if (holdsBackPackets) safe = CompletableFuture.allOf(safe, writer.isShared() ? stored : spooled);
    }

    /** Returns false if the match cannot have the data. */
    private boolean takeIn(News next, Match match) {
        SaveHold hold = next.hold;
        if (next.answer != null && next.answer.verdict() != Verdict.STORED) {
            hold.locked = false;
            hold.granted = false;
            return next.answer.verdict() == Verdict.STALE && reload(hold, next.answer.row(), match);
        }
        if (next.answer != null) {
            hold.confirm(next.update.changes());
            hold.revision = next.answer.row().revision();
            hold.locked = next.answer.row().inUse();
        }
        // Also without an answer, so that a player can come back while the database is away.
        if (next.wishes == hold.wishes && hold.wanted && hold.locked) hold.granted = true;
        return true;
    }

    private boolean reload(SaveHold hold, StoredData row, Match match) {
        if (SavedField.objectionTo(row.fields(), game.saves()).isPresent()) return false;
        hold.startOver(row.revision());
        match.load(hold.player, row.fields());
        due.add(hold);
        urgent |= hold.wanted;
        return true;
    }
}
