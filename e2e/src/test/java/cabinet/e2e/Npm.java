package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.outside.Programs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** Runs npm in a modder's project. */
record Npm(Path project) {
    Jar.Run run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Programs.find("npm").toString()));
        command.addAll(List.of(arguments));
        Process npm = new ProcessBuilder(command)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(npm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Jar.Run(npm.waitFor(), output);
    }

    void succeeds(String... arguments) throws IOException, InterruptedException {
        Jar.Run run = run(arguments);
        assertThat(run.exitCode()).as(run.output()).isZero();
    }

    void install(String... packages) throws IOException, InterruptedException {
        succeeds(ArrayUtils.addAll(new String[] {"install", "--prefer-offline", "--no-audit", "--no-fund"}, packages));
    }
}
