package cabinet.server.modding;

import cabinet.script.ScriptSettings;
import java.io.IOException;
import java.net.BindException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands under which a script can be debugged. */
final class DebuggerOptions {
    @Option(
            names = "--inspect",
            description = "Lets Chrome or VS Code debug a script's rules. No limit of time applies.")
    boolean inspect;

    @Option(names = "--inspect-port", paramLabel = "PORT", description = "For the debugger; 9229 by default.")
    int port = 9229;

    /** Null without {@code --inspect}. */
    ScriptSettings.@Nullable Debugger of(Project project, boolean awaited) throws IOException {
        return inspect ? new ScriptSettings.Debugger(openRelay(), project.output(), awaited) : null;
    }

    String howToAttach() {
        return "open chrome://inspect, or attach VS Code to 127.0.0.1:" + port;
    }

    private int openRelay() throws IOException {
        if (port < 1 || port > 0xFFFF)
            throw new IllegalArgumentException("--inspect-port takes 1 to 65535, not " + port);
        try {
            return DebuggerRelay.open(port);
        } catch (BindException e) {
            throw new IOException("port " + port + " is in use; give another as --inspect-port", e);
        }
    }
}
