package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The command line, as an operator meets it. */
class ServeTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(12 * 60)
    void threeFullMatchesOverUdpEachHaveOneWinnerAndOutliveTheHost() throws IOException, InterruptedException {
        Jar.Run bots;
        try (RunningHost host = RunningHost.start(folder)) {
            bots = Jar.run("bots", "breakout99", "--players", "297", "--url", host.url());
        }
        assertThat(bots.exitCode()).as(bots.output()).isZero();
        List<String> matches = Pattern.compile("Match (\\S+) finished")
                .matcher(bots.output())
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(matches).hasSize(3);

        try (RunningHost restarted = RunningHost.start(folder)) {
            for (String matchId : matches) {
                JsonNode standings =
                        restarted.get("/api/admin/history/" + matchId).get("standings");
                assertThat(standings)
                        .hasSize(99)
                        .noneMatch(standing -> standing.get("bot").asBoolean());
                assertThat(standings.findValuesAsText("place")).containsOnlyOnce("1");
            }
        }
    }

    @Test
    void aFailureIsOneLineThatNamesTheCauseAndTheFix() throws IOException, InterruptedException {
        String other = folder.resolve("other").toString();
        String file = Files.createFile(folder.resolve("file")).toString();
        String url;
        try (RunningHost host = RunningHost.start(folder)) {
            url = host.url();
            fails(
                    "another host is using",
                    "serve",
                    "--port",
                    "0",
                    "--data",
                    folder.resolve("data").toString());
            fails("choose another --port", "serve", "--port", "" + host.port(), "--udp-port", "0", "--data", other);
            fails("no game type \"nothing\"", "bots", "nothing", "--players", "1", "--url", url);
        }
        fails("check the URL and that the host runs", "bots", "breakout99", "--players", "1", "--url", url);
        fails("choose another with --data", "serve", "--port", "0", "--data", file);
        fails("--port takes 0 to 65535", "serve", "--port", "70000", "--data", other);
        fails("see cabinet serve --help", "serve", "--prot", "1");
    }

    @Test
    void everyOptionIsAlsoAnEnvironmentVariable() throws IOException, InterruptedException {
        ProcessBuilder serve = Jar.command("serve", "--data", folder.toString());
        serve.environment().put("CABINET_UDP_PORT", "70000");
        Process process = serve.start();

        assertThat(process.getInputStream()).asString(StandardCharsets.UTF_8).contains("--udp-port takes 0 to 65535");
        assertThat(process.waitFor()).isNotZero();
    }

    private static void fails(String cause, String... arguments) throws IOException, InterruptedException {
        Jar.Run run = Jar.run(arguments);
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.output().lines())
                .singleElement()
                .asString()
                .startsWith("cabinet: ")
                .contains(cause);
    }
}
