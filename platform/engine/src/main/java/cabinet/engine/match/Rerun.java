package cabinet.engine.match;

import cabinet.engine.record.JournalEntry;
import cabinet.engine.replication.Viewer;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.TickInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plays a new match from the journal of an earlier one with the same rules and seed. Each person has a viewer, not
 * connected, so the match can go on from where the journal ends. Whatever the game's code throws comes out of
 * {@link #apply}.
 */
public final class Rerun {
    private final Match match;
    private final Runnable beforeStart;

    /** By person. Null for those who have left. */
    private final List<@Nullable Viewer> people = new ArrayList<>();

    /** @param beforeStart the moment to {@linkplain Match#record record} the replay */
    public Rerun(Match match, Runnable beforeStart) {
        this.match = match;
        this.beforeStart = beforeStart;
    }

    /** Returns false for a hash or a checksum that the match differs from. */
    public boolean apply(JournalEntry entry) {
        if (entry instanceof JournalEntry.TickSum tickSum) return tickSum.checksum() == match.tickSum;
        if (entry instanceof JournalEntry.Checkpoint checkpoint)
            return checkpoint.hash().equals(match.stateHash());
        if (entry instanceof JournalEntry.Input input) play(input.input());
        if (entry instanceof JournalEntry.HostTick host) match.replicator.skipTo(host.tick());
        return true;
    }

    /** How many people have joined, also those who left. */
    public int joined() {
        return people.size();
    }

    /** Empty for a person who has left. */
    public Optional<Viewer> viewerOf(int person) {
        return Optional.ofNullable(people.get(person));
    }

    private void play(TickInput input) {
        input.changes().forEach(this::repeat);
        input.actions().forEachCommand(person -> viewerOf(person).ifPresent(Viewer::repeatCommand));
        match.replicator.pending.add(input.actions());
        if (input.advances()) match.step();
        else match.applyChanges();
    }

    private void repeat(Change change) {
        if (change instanceof Change.Join join) {
            people.add(match.admit(join.entrant()));
        } else if (change instanceof Change.Connect connect) {
            viewerOf(connect.person()).orElseThrow().repeatConnection(true);
        } else if (change instanceof Change.Drop drop) {
            viewerOf(drop.person()).orElseThrow().repeatConnection(false);
        } else if (change instanceof Change.Leave leave) {
            viewerOf(leave.person()).orElseThrow().leave();
            people.set(leave.person(), null);
        } else if (change instanceof Change.Say say) {
            viewerOf(say.person()).ifPresent(Viewer::repeatCommand);
            match.replicator.pending.add(say);
        } else if (change instanceof Change.Start start) {
            beforeStart.run();
            match.start(start);
        } else {
            match.replicator.pending.add(change);
        }
    }
}
