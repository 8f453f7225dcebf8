package cabinet.server.modding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A program that builds a modder's project.
 *
 * @param name as people call it
 * @param defaults for its environment
 * @param errorsIn picks out of its output what the author needs to read
 */
record BuildTool(String name, String command, Map<String, String> defaults, UnaryOperator<String> errorsIn) {
    private static final int MAX_ERROR_LINES = 20;

    void run(Path project, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(File.separatorChar == '\\' ? command + ".cmd" : command));
        words.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(project.toFile()).redirectErrorStream(true);
        defaults.forEach(builder.environment()::putIfAbsent);
        Process build;
        try {
            build = builder.start();
        } catch (IOException e) {
            throw new IOException(
                    "this game is built by " + name + "; install it, and put " + words.get(0) + " on the PATH", e);
        }
        String output = new String(build.getInputStream().readAllBytes(), UTF_8);
        if (build.onExit().join().exitValue() == 0) return;
        String errors =
                errorsIn.apply(output.replaceAll("\u001B\\[[0-9;]*m", "").replace(project + File.separator, ""));
        throw new IOException("the build failed:\n"
                + errors.strip().lines().limit(MAX_ERROR_LINES).collect(Collectors.joining("\n")));
    }
}
