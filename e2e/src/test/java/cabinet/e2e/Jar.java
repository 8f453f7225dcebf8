package cabinet.e2e;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the finished cabinet.jar as a process of its own. */
final class Jar {
    static final Path FILE =
            Path.of("../platform/server/target/cabinet.jar").toAbsolutePath().normalize();
    static final String ADMIN_TOKEN = "the-admin-token-of-the-tests";
    static final String WEBHOOK_SECRET = "whsec_" + "test".repeat(8);
    static final String SIGN_IN_SECRET = "the-sign-in-secret-of-all-the-tests";

    /** Standard output and error together. */
    record Run(int exitCode, String output) {}

    private Jar() {}

    static ProcessBuilder command(String... arguments) {

        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // Tests are short, so the optimising compiler would only take their CPU.
        List<String> command = new ArrayList<>(List.of(
                java,
                "-XX:SharedArchiveFile=" + FILE.resolveSibling("cabinet.jsa"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Duser.language=tr",
                "-jar",
                FILE.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("CABINET_"));
        builder.environment().put("CABINET_ADMIN_TOKEN", ADMIN_TOKEN);
        builder.environment().put("CABINET_SIGN_IN_SECRET", SIGN_IN_SECRET);
        builder.environment().put("CABINET_WEBHOOK_SECRET", WEBHOOK_SECRET);
        return builder;
    }

    static Run run(String... arguments) throws IOException, InterruptedException {
        Process process = command(arguments).start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Run(process.waitFor(), output);
        } finally {
            process.destroyForcibly();
        }
    }
}
