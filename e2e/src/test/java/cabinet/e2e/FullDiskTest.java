package cabinet.e2e;

import static cabinet.e2e.TwoNodes.AS_ADMIN;
import static cabinet.e2e.TwoNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.outside.Programs;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kernel's limit on the size of a process's files stands in for a full disk, since it needs no mount. */
class FullDiskTest {
    private static final Map<String, String> BAN = Map.of("address", "192.0.2.1");

    @Test
    void theHostSaysWhyItCannotWriteAndRecoversByItself(@TempDir Path folder) throws Exception {
        String prlimit = Programs.find("prlimit").toString();
        String before;
        String during;
        try (RunningHost host = RacePlugin.startHost(folder);
                Racers racers = new Racers(host)) {
            before = Racers.win(racers.start("race", "Before"));
            Connection seat = racers.start("race", "During");
            during = seat.admission().matchId();
            Path upgrade = RacePlugin.writeTo(folder, "2.0.0");

            limitFiles(prlimit, host, "0");
            Racers.command(seat, "step", 9);
            assertThat(host.send("POST", "/api/admin/bans", BAN, AS_ADMIN).body())
                    .contains("File too large");
            eventually().until(() -> host.send("GET", "/healthz", null).body().contains("File too large"));
            assertThat(host.send("GET", "/healthz", null).statusCode()).isEqualTo(503);
            assertThat(Jar.run("plugin", "install", upgrade.toString(), "--url", host.url())
                            .output())
                    .contains("File too large");

            limitFiles(prlimit, host, "unlimited");
            eventually().until(() -> host.send("GET", "/healthz", null).statusCode() == 200);
            host.post("/api/admin/bans", BAN, AS_ADMIN);
            eventually().until(() -> folder.resolve("data/spool").toFile().list().length == 0);
        }
        try (RunningHost host = RunningHost.start(folder)) {
            assertThat(host.get("/api/admin/history?outcome=finished").findValuesAsText("matchId"))
                    .containsExactly(during, before);
            assertThat(host.get("/api/admin/bans")).hasSize(1);
        }
    }

    private static void limitFiles(String prlimit, RunningHost host, String bytes) throws Exception {
        Process change =
                new ProcessBuilder(prlimit, "--pid", "" + host.process().pid(), "--fsize=" + bytes + ":").start();
        assertThat(change.waitFor()).isZero();
    }
}
