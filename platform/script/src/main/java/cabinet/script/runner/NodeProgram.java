package cabinet.script.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Node, running {@code node-runner.js}. */
public record NodeProgram(
        String executable,
        int major,
        int minor,
        int patch,
        @Nullable String debuggerOption) implements RunnerProgram {
    public static final String NEEDED = "Node 20.18 or later, but not 21 to 22.7";

    private static final Pattern FOUND = Pattern.compile("(?m)^v(\\d+)\\.(\\d+)\\.(\\d+)\\S* (.+)$");
    private static final int ANSWERS_WITHIN_SECONDS = 20;

    /** The one on the PATH, of any version. It says where it really is, since a version manager's shim needs an environment. */
    public static Optional<NodeProgram> onPath() {
        try {
            Process probe = new ProcessBuilder("node", "--print", "process.version+' '+process.execPath")
                    .redirectErrorStream(true)
                    .start();
            var unused = probe.onExit()
                    .completeOnTimeout(probe, ANSWERS_WITHIN_SECONDS, TimeUnit.SECONDS)
                    .thenRun(probe.toHandle()::destroyForcibly);
            Matcher found = FOUND.matcher(new String(probe.getInputStream().readAllBytes(), UTF_8));
            if (!found.find()) return Optional.empty();
            return Optional.of(new NodeProgram(
                    found.group(4),
                    Integer.parseInt(found.group(1)),
                    Integer.parseInt(found.group(2)),
                    Integer.parseInt(found.group(3)),
                    null));
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
    }

    /** Whether it can make a realm with an ordinary global object. Without that, scripts are several times slower. */
    public boolean isRecentEnough() {
        return major == 20 ? minor >= 18 : isAtLeast(22, 8);
    }

    public NodeProgram debuggedOn(int port, boolean awaited) {
        return new NodeProgram(
                executable, major, minor, patch, (awaited ? "--inspect-wait" : "--inspect") + "=127.0.0.1:" + port);
    }

    @Override
    public String name() {
        return "Node " + major + "." + minor + "." + patch;
    }

    @Override
    public boolean isDebugged() {
        return debuggerOption != null;
    }

    @Override
    public List<String> command(RunnerLimits limits) {
        List<String> command = new ArrayList<>(List.of(
                executable,
                "--title=cabinet-runner",
                "--no-warnings",
                "--trace-sigint",
                "--experimental-vm-modules",
                "--disallow-code-generation-from-strings",
                "--max-old-space-size=" + limits.heapMegabytes(),
                "--v8-pool-size=1",
                // The cache holds on to a module, and so to its realm, long after the match.
                "--no-compilation-cache"));
        // The permission model shuts the debugger out too.
        if (debuggerOption != null) command.add(debuggerOption);
        else
            command.addAll(
                    List.of(hasStablePermissions() ? "--permission" : "--experimental-permission", "--allow-worker"));
        // As an argument, so that it need not be allowed to read any file.
        command.addAll(List.of(
                "--eval",
                "import('data:text/javascript;base64," + Base64.getEncoder().encodeToString(source()) + "')"));
        return command;
    }

    /** Java itself sends no SIGINT. Windows has no shell for this, and there the line stays unknown. */
    @Override
    public void demandStack(Process process) throws IOException {
        new ProcessBuilder("sh", "-c", "kill -INT " + process.pid()).start();
    }

    private boolean hasStablePermissions() {
        return major == 22 ? minor >= 13 : isAtLeast(23, 5);
    }

    private boolean isAtLeast(int leastMajor, int leastMinor) {
        return major > leastMajor || (major == leastMajor && minor >= leastMinor);
    }

    private static byte[] source() {
        try (InputStream in =
                Objects.requireNonNull(NodeProgram.class.getResourceAsStream("/cabinet/script/node-runner.js"))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
