package cabinet.script.runner;

import cabinet.engine.RemoteWorldLost;
import cabinet.script.frame.Frame;
import java.util.Collections;
import java.util.Comparator;

/**
 * Holds a runner's matches to their memory. No engine says what a realm holds, but dropping one shows it. So when they hold too
 * much together, realms are dropped in turn: one that was large is guilty, and any other is resumed from its journal. Only
 * the thread that has the runner's turn changes this.
 */
final class RunnerMemory {
    /** Says whether another runner could take one of this one's matches. */
    @FunctionalInterface
    interface Elsewhere {
        boolean hasRoom(Runner full);
    }

    /** Garbage that may lie above the limit, so that a runner just under it is not collected in every tick. */
    private static final double SLACK = 1.25;

    private static final double GUILTY_SHARE = 0.25;
    private static final double FULL_SHARE = 0.5;

    private final Runner runner;
    private final Elsewhere elsewhere;
    private final long limit;

    // In KiB. The first is the engine's own, and is no part of the others.
    private long base;
    private long inUse;
    private volatile long heldWhenCollected;

    RunnerMemory(Runner runner, Elsewhere elsewhere) {
        this.runner = runner;
        this.elsewhere = elsewhere;
        this.limit = runner.limits.kibibytes();
    }

    /** Whether new matches should go to another runner. */
    boolean isFull() {
        return heldWhenCollected > FULL_SHARE * limit;
    }

    void noteStart(Frame ready) {
        base = ready.subject();
    }

    void noteCall(Realm realm, Frame reply) {
        long before = inUse;
        inUse = reply.subject() - base;
        realm.allocatedKibibytes += Math.max(0, inUse - before);
        if (inUse <= SLACK * limit) return;
        boolean alone = runner.realms.size() == 1;
        for (collect(); inUse > limit && !runner.realms.isEmpty(); ) weighLikeliest(alone);
    }

    private void weighLikeliest(boolean alone) {
        Realm suspect = Collections.max(runner.realms, Comparator.comparingLong(realm -> realm.allocatedKibibytes));
        long before = inUse;
        runner.drop(suspect);
        collect();
        long held = alone ? before : before - inUse;
        if (held < GUILTY_SHARE * limit && elsewhere.hasRoom(runner)) {
            suspect.end(new RemoteWorldLost("its runner was short of memory"));
        } else {
            suspect.end(new RealmFailure(
                    "the match held %d MB, and a runner's scripts may hold %d MB in all; look for an array, a Map or a closure that only grows"
                            .formatted(held / 1024, runner.limits.megabytes()),
                    ""));
        }
    }

    private void collect() {
        inUse = runner.collectGarbage().subject() - base;
        heldWhenCollected = inUse;
    }
}
