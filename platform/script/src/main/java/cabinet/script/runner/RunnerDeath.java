package cabinet.script.runner;

import cabinet.engine.RemoteWorldLost;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why a runner is gone.
 *
 * @param guilty null if no match is to blame
 */
record RunnerDeath(@Nullable Realm guilty, String cause) {
    /** A process that a signal ends has 128 and its number as its status. These are HUP, INT, KILL and TERM. */
    private static final Set<Integer> KILLED_FROM_OUTSIDE = Set.of(129, 130, 137, 143);

    /** Of a process that the host did not end. */
    static RunnerDeath of(RunnerProcess.Exit exit, @Nullable Realm running, RunnerLimits limits) {
        if (KILLED_FROM_OUTSIDE.contains(exit.status())) return new RunnerDeath(null, "its runner was killed");
        if (exit.lastWords()
                .matches("(?is).*(out of memory|OutOfMemory|invalid size error|invalid (array|table) (length|size)).*"))
            return new RunnerDeath(running, tooLarge(limits));
        String said = exit.lastWords()
                .lines()
                .filter(line -> line.matches(".*(Error|bad option|Exception).*"))
                .findFirst()
                .map(line -> ": " + line.strip())
                .orElse("");
        return new RunnerDeath(running, "its runner ended with status " + exit.status() + said);
    }

    static String tooLarge(RunnerLimits limits) {
        return "one tick took more memory than the " + limits.megabytes()
                + " MB that scripts may hold; look for a huge array or string";
    }

    RuntimeException explainTo(@Nullable Realm realm, String stack) {
        if (guilty == null) return new RemoteWorldLost(cause);
        if (guilty.equals(realm)) return new RealmFailure(cause, stack);
        return new RemoteWorldLost("another match of its version took their runner down");
    }
}
