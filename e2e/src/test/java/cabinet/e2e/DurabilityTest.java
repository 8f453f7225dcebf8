package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.client.Connection;
import cabinet.wire.Admission;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is left of the history after a kill, a signal and a restore. */
class DurabilityTest {
    private static final int KILLS = 3;

    @TempDir
    Path folder;

    @Test
    void everyResultThatWasShownSurvivesAKillAndWhatWasRunningGoesOn() throws Exception {
        // H2 keeps this setting. It reuses space at once, so a loss that takes a minute to show does so in seconds.
        Jdbi.open("jdbc:h2:file:" + folder.resolve("data/cabinet") + ";RETENTION_TIME=0")
                .close();
        List<String> shown = new ArrayList<>();
        List<String> cutOff = new ArrayList<>();
        for (int kill = 0; kill < KILLS; kill++) {
            try (RunningHost host = RacePlugin.startHost(folder);
                    Racers racers = new Racers(host)) {
                Connection slow = racers.start("race", "Slow");
                cutOff.add(slow.admission().matchId());
                racers.awaitReplay(slow);
                for (int i = 0; i < 8; i++) shown.add(Racers.win(racers.start("race", "Ada")));
                // Once with results still on their way to the database, and then with only the database to hold them.
                if (kill > 0)
                    await().until(() -> folder.resolve("data/spool").toFile().list().length == 0);
                host.process().destroyForcibly().waitFor();
            }
        }

        try (RunningHost host = RunningHost.start(folder);
                Racers racers = new Racers(host)) {
            assertThat(idsOf(host, "finished")).containsExactlyInAnyOrderElementsOf(shown);
            assertThat(idsOf(host, "running")).containsExactlyInAnyOrderElementsOf(cutOff);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> cutOff.stream().allMatch(matchId -> racers.replayLength(matchId) > 0));
            assertThat(host.get("/api/admin/history/" + shown.get(0))
                            .at("/standings/0/name")
                            .asText())
                    .isEqualTo("Ada");
        }
        try (Handle sql = Jdbi.open("jdbc:h2:file:" + folder.resolve("data/cabinet"))) {
            String setting =
                    "SELECT setting_value FROM information_schema.settings WHERE setting_name = 'RETENTION_TIME'";
            assertThat(sql.select(setting).mapTo(String.class).list()).containsOnly("0");
        }
    }

    @Test
    void aDrainLetsMatchesFinishASecondSignalSuspendsTheRestAndABackupRestoresThem() throws Exception {
        String backup = folder.resolve("backup.zip").toString();
        String finished;
        Admission suspended;
        try (RunningHost host = RacePlugin.startHost(folder, "--drain-seconds", "600");
                Racers racers = new Racers(host)) {
            Connection quick = racers.start("race", "Quick");
            Connection slow = Racers.command(racers.start("race", "Slow"), "step", 4);
            suspended = slow.admission();

            host.process().destroy();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> host.send("GET", "/healthz", null).statusCode() == 503);
            finished = Racers.win(quick);
            Jar.Run saved = Jar.run("backup", backup, "--url", host.url());
            assertThat(saved.exitCode()).as(saved.output()).isZero();

            host.process().destroy();
            assertThat(host.process().waitFor()).isZero();

            try (RunningHost again = RunningHost.start(folder, "--port", Integer.toString(host.port()))) {
                assertThat(idsOf(again, "finished")).containsExactly(finished);
                assertThat(Racers.command(slow, "step", 5).parting().join().reason())
                        .isEqualTo("finished");
                assertThat(slow.admission().userId()).isEqualTo(suspended.userId());
                assertThat(again.get("/api/admin/history/" + suspended.matchId())
                                .at("/standings/0/statistics/distance")
                                .asInt())
                        .isEqualTo(9);
            }
        }

        Path elsewhere = folder.resolve("elsewhere");
        assertThat(Jar.run("restore", backup, "--data", folder.resolve("data").toString())
                        .output())
                .contains("not an empty folder");
        assertThat(Jar.run(
                                "restore",
                                backup,
                                "--data",
                                elsewhere.resolve("data").toString())
                        .exitCode())
                .isZero();
        try (RunningHost host = RunningHost.start(elsewhere);
                Racers racers = new Racers(host)) {
            assertThat(idsOf(host, "finished")).containsExactly(finished);
            assertThat(idsOf(host, "running")).containsExactly(suspended.matchId());
            assertThat(racers.replayLength(finished)).isPositive();
            assertThat(Racers.command(racers.takeBack(suspended), "step", 5)
                            .parting()
                            .join()
                            .reason())
                    .isEqualTo("finished");
        }
    }

    private static List<String> idsOf(RunningHost host, String outcome) {
        return host.get("/api/admin/history?outcome=" + outcome).findValuesAsText("matchId");
    }
}
