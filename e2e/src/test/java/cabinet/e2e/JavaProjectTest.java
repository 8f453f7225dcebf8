package cabinet.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.server.outside.Programs;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java scaffold, outside this repository, with nothing but cabinet.jar and Maven. */
class JavaProjectTest {
    @Test
    void theTutorialBuildsPassesItsTestsAndReloads(@TempDir Path folder) throws Exception {
        Path mvn = Programs.find("mvn");
        Path project = folder.resolve("my games/tag");
        String rules = "src/main/java/game/Tag.java";
        assertThat(Jar.run("new", project.toString(), "--lang", "java").exitCode())
                .isZero();
        Tutorial.follow("tutorial-java.md", project, rules);

        ProcessBuilder verify = new ProcessBuilder(mvn.toString(), "-B", "verify")
                .directory(project.toFile())
                .redirectErrorStream(true);
        verify.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        assertThat(new String(verify.start().getInputStream().readAllBytes(), UTF_8))
                .contains("Tests run: 2, Failures: 0, Errors: 0", "BUILD SUCCESS")
                .doesNotContain("[WARNING]");
        assertThat(Jar.run("simulate", project.resolve("target/tag.jar").toString())
                        .output())
                .contains("Tag, with 4 bots", "Seed 1 repeats");

        Tutorial.replace(project.resolve(rules), "REACH = 30;", "REACH = 30");
        try (RunningHost host = RunningHost.dev(folder, project)) {
            assertThat(host.get("/dev/build").get("error").asText()).contains("Tag.java:[16,", "';' expected");
            Tutorial.replace(project.resolve(rules), "REACH = 30", "REACH = 40;");
            await().atMost(Duration.ofMinutes(2)).until(() -> host.output().contains("Loaded tag"));
            assertThat(host.get("/api/game-types").findValuesAsText("id")).contains("tag");
        }
    }
}
