package cabinet.script.runner;

import cabinet.script.interpreter.InterpreterRunner;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The host's own Java and classes, running {@link InterpreterRunner}. */
public record InterpreterProgram() implements RunnerProgram {
    @Override
    public String name() {
        return "the built-in interpreter";
    }

    @Override
    public List<String> command(RunnerLimits limits) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xms64m",
                "-Xmn32m",
                "-Xmx" + limits.heapMegabytes() + "m",
                "-Xss8m",
                "-XX:-UsePerfData",
                // Standard output is for frames alone.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "--enable-native-access=ALL-UNNAMED"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.matches("-XX:(SharedArchiveFile|TieredStopAtLevel)=.*"))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), InterpreterRunner.class.getName()));
        return command;
    }

    /** Through the handle, since the process's own method also closes its streams. */
    @Override
    public void demandStack(Process process) {
        process.toHandle().destroy();
    }
}
