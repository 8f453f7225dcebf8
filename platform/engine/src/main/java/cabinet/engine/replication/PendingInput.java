package cabinet.engine.replication;

import cabinet.engine.sim.Change;
import cabinet.engine.sim.PlayerActions;
import cabinet.engine.sim.TickInput;
import java.util.ArrayList;
import java.util.List;

/** What viewers and the host have done since the simulation last took its input. */
public final class PendingInput {
    final PlayerActions actions = new PlayerActions();

    private final List<Change> changes = new ArrayList<>();

    public void add(Change change) {
        changes.add(change);
    }

    public void add(PlayerActions more) {
        actions.addAll(more);
    }

    /** The changes alone. Actions wait for time to pass. */
    public TickInput takeChanges() {
        return TickInput.atOnce(drain());
    }

    /** The actions are lent, so that a tick allocates nothing for them, and must be cleared after it. */
    TickInput takeAll() {
        return new TickInput(drain(), actions, true);
    }

    private List<Change> drain() {
        List<Change> all = List.copyOf(changes);
        changes.clear();
        return all;
    }
}
