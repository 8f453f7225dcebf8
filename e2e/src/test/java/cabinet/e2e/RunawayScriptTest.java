package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.client.Listener;
import cabinet.client.Session;
import cabinet.server.outside.Programs;
import cabinet.wire.Protocol;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real host, whose scripts run away and whose runners are killed. */
class RunawayScriptTest {
    @TempDir
    Path folder;

    /** Notes how far its match has counted. */
    private static final class Counter implements Listener {
        volatile int count;

        @Override
        public void onTick(Session session) {
            session.replica()
                    .entity(0)
                    .filter(world -> world.has("count"))
                    .ifPresent(world -> count = (Integer) world.get("count"));
        }

        void goesOn() {
            int from = count;
            await().atMost(Duration.ofMinutes(1)).until(() -> count > from + 70);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"node", "builtin"})
    void theGuiltyMatchEndsTheOthersResumeAndNoRunnerOutlivesItsHost(String engine) throws Exception {
        if (engine.equals("node")) Programs.find("node");
        List<ProcessHandle> runners;
        try (RunningHost host = RunningHost.start(
                        folder, "--scripts", engine, "--script-seconds", "1", "--script-memory", "48");
                CabinetClient client = new CabinetClient(URI.create(host.url()), Jar.ADMIN_TOKEN)) {
            assertThat(host.output()).contains("Scripts run on " + (engine.equals("node") ? "Node" : "the built-in"));
            assertThat(host.process().children()).isEmpty();
            assertThat(Jar.run("plugin", "install", "src/test/resources/runaway", "--url", host.url())
                            .exitCode())
                    .isZero();
            Counter innocent = new Counter();
            Connection survivor = client.connect(client.join("runaway", "Ada", Protocol.UDP), innocent);

            assertThat(faultOf("leak", client, host)).contains("the match held", "48 MB");
            assertThat(faultOf("spin", client, host))
                    .isEqualTo("game.js:8: one call ran for over 1 s; is this loop endless?");
            innocent.goesOn();
            for (ProcessHandle runner : host.process().children().toList()) {
                assertThat(Path.of("/proc/" + runner.pid() + "/environ"))
                        .satisfiesAnyOf(
                                file -> assertThat(file).doesNotExist(),
                                file -> assertThat(file).content().doesNotContain("CABINET"));
                runner.destroyForcibly();
            }
            innocent.goesOn();
            assertThat(survivor.parting()).isNotDone();

            runners = host.process().children().toList();
            misbehave("spin", survivor);
            await().until(() -> standsStill(innocent));
        }
        await().until(() ->
                runners.stream().noneMatch(runner -> runner.info().command().isPresent()));
        assertThat(runners).isNotEmpty();
    }

    private static String faultOf(String how, CabinetClient client, RunningHost host) throws IOException {
        Counter counter = new Counter();
        Connection guilty = client.connect(client.join("runaway", "Bob", Protocol.UDP), counter);
        await().atMost(Duration.ofMinutes(1)).until(() -> counter.count > 0);
        misbehave(how, guilty);
        assertThat(guilty.parting().join().reason()).isEqualTo("crashed");
        String record = "/api/admin/history/" + guilty.admission().matchId();
        return await().until(() -> host.get(record).at("/fault/summary").asText(), summary -> !summary.isEmpty());
    }

    private static void misbehave(String how, Connection player) {
        player.with(session -> {
                    session.controls().send("misbehave", how);
                    return true;
                })
                .join();
    }

    private static boolean standsStill(Counter counter) throws InterruptedException {
        int before = counter.count;
        Thread.sleep(200);
        return counter.count == before;
    }
}
