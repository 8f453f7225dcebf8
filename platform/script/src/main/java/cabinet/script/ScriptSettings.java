package cabinet.script;

import cabinet.script.runner.InterpreterProgram;
import cabinet.script.runner.NodeProgram;
import cabinet.script.runner.RunnerLimits;
import cabinet.script.runner.RunnerProgram;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How scripts are run.
 *
 * @param runsOn null for Node if a recent enough one is on the PATH
 */
public record ScriptSettings(
        @Nullable RunsOn runsOn,
        RunnerLimits limits,
        @Nullable Debugger debugger) {
    public static final ScriptSettings DEFAULT = new ScriptSettings(null, RunnerLimits.DEFAULT, null);

    /** What runs scripts. */
    public enum RunsOn {
        NODE,
        BUILTIN
    }

    /** Where Node listens for a debugger, and where that finds the plugin's files.
     *
     * @param awaited whether no script runs before it is attached */
    public record Debugger(int port, Path folder, boolean awaited) {}

    /** It asks Node for its version, and throws {@link IllegalArgumentException} if one is needed that is not there. */
    RunnerProgram program() {
        if (runsOn == RunsOn.BUILTIN) return new InterpreterProgram();
        Optional<NodeProgram> found = NodeProgram.onPath();
        NodeProgram node = found.filter(NodeProgram::isRecentEnough).orElse(null);
        if (node != null) return debugger == null ? node : node.debuggedOn(debugger.port, debugger.awaited);
        if (runsOn == null && debugger == null) return new InterpreterProgram();
        throw new IllegalArgumentException("%s needs %s, and the PATH has %s"
                .formatted(
                        debugger == null ? "--scripts node" : "--inspect",
                        NodeProgram.NEEDED,
                        found.map(NodeProgram::name).orElse("none")));
    }
}
