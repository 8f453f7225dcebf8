package cabinet.server.plugin;

import cabinet.script.ScriptSettings;
import cabinet.script.runner.RunnerLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs scripts. */
public final class ScriptOptions {
    /** A match whose tick takes any longer cannot keep up, whatever its language. */
    private static final int MAX_SECONDS = 5;

    private static final int MIN_MEGABYTES = 16;
    private static final int MAX_MEGABYTES = 65_536;

    @Option(
            names = "--scripts",
            paramLabel = "node|builtin",
            description = "What runs scripts; by default Node, if a recent one is on the PATH.")
    ScriptSettings.@Nullable RunsOn runsOn;

    @Option(
            names = "--script-seconds",
            paramLabel = "S",
            description = "The processor time that one tick of a script may take; 2 by default.")
    double seconds = RunnerLimits.DEFAULT.tick().toMillis() / 1000.0;

    @Option(
            names = "--script-memory",
            paramLabel = "MB",
            description = "What the matches in one runner may hold together; 256 by default.")
    int megabytes = RunnerLimits.DEFAULT.megabytes();

    public ScriptSettings settings() {
        return settings(null);
    }

    public ScriptSettings settings(ScriptSettings.@Nullable Debugger debugger) {
        if (!(seconds >= 0.1 && seconds <= MAX_SECONDS))
            throw new IllegalArgumentException("--script-seconds takes 0.1 to " + MAX_SECONDS + ", not " + seconds);
        if (megabytes < MIN_MEGABYTES || megabytes > MAX_MEGABYTES)
            throw new IllegalArgumentException(
                    "--script-memory takes %d to %d, not %d".formatted(MIN_MEGABYTES, MAX_MEGABYTES, megabytes));
        if (debugger != null && runsOn == ScriptSettings.RunsOn.BUILTIN)
            throw new IllegalArgumentException("--inspect needs Node; leave out --scripts builtin");
        return new ScriptSettings(
                runsOn, new RunnerLimits(Duration.ofMillis(Math.round(1000 * seconds)), megabytes), debugger);
    }

    /** The same again, for another process. */
    public List<String> asArguments() {
        ScriptSettings.RunsOn checked = settings().runsOn();
        List<String> arguments =
                new ArrayList<>(List.of("--script-seconds=" + seconds, "--script-memory=" + megabytes));
        if (checked != null) arguments.add("--scripts=" + checked);
        return arguments;
    }
}
