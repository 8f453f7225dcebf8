package cabinet.script.runner;

import java.math.BigDecimal;
import java.time.Duration;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Ends a runner whose call takes too much time or memory. One thread looks, at regular times. */
final class RunnerWatch {
    static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    /** For a runner that uses no processor, as when it is stopped or swapped out. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);

    private final Runner runner;
    private Runner.@Nullable Call watched;
    private Duration cpuAtFirstLook = Duration.ZERO;

    /** Counted rather than timed, so that a pause of the whole machine is held against nobody. */
    private int looks;

    RunnerWatch(Runner runner) {
        this.runner = runner;
    }

    void look() {
        Runner.Call call = runner.running;
        looks = call != null && call.equals(watched) ? looks + 1 : 0;
        watched = call;
        if (call == null || looks == 0) return;
        if (looks == 1) cpuAtFirstLook = runner.process.cpu();
        Duration waited = BETWEEN_LOOKS.multipliedBy(looks);
        // Processor time, so that a busy machine stops nobody; but an engine's other threads add to that.
        Duration spent = ObjectUtils.min(
                waited, runner.process.cpu().minus(cpuAtFirstLook).plusNanos(call.hostNanos.get()));
        if (runner.process.residentMegabytes() > runner.limits.residentMegabytes()) {
            runner.condemn(new RunnerDeath(call.realm, RunnerDeath.tooLarge(runner.limits)));
        } else if (call.realm != null && spent.compareTo(call.limit) >= 0) {
            String seconds = BigDecimal.valueOf(call.limit.toMillis(), 3)
                    .stripTrailingZeros()
                    .toPlainString();
            runner.condemn(
                    new RunnerDeath(call.realm, "one call ran for over " + seconds + " s; is this loop endless?"));
        } else if (waited.compareTo(LONGEST_SILENCE) > 0) {
            runner.condemn(
                    new RunnerDeath(null, "its runner did not answer for " + LONGEST_SILENCE.toSeconds() + " s"));
        }
    }
}
