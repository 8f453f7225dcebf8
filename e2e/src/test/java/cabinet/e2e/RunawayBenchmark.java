package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.bench.Bench;
import cabinet.server.bench.HostProcess;
import cabinet.wire.Protocol;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures a match of another script beside each way in which a script can run away. */
class RunawayBenchmark {
    private static final List<String> FAULTS =
            List.of("spin", "backtrack", "leak", "leakObjects", "split", "log", "change");
    private static final Duration WINDOW = Duration.ofSeconds(15);

    @ParameterizedTest
    @ValueSource(strings = {"node", "builtin"})
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void anotherGameBesideARunaway(String engine, @TempDir Path folder) throws Exception {
        try (HostProcess host = new HostProcess(List.of("../cabinet"), folder, 0, List.of("--scripts", engine));
                CabinetClient client = Benchmarks.client(host)) {
            install("peer/script", host);
            install("src/test/resources/runaway", host);
            try (Bench healthy = new Bench(host, new Bench.Work("twin", 1, 99, Protocol.UDP, Map.of(), false))) {
                healthy.warmUp(WINDOW);
                report(engine + ", nothing", healthy.measure(WINDOW));
                for (String fault : FAULTS) {
                    // Or the version would be disabled for its crashes.
                    host.post("/api/admin/plugins/runaway/enable", Map.of());
                    Connection guilty = client.connect(client.join("runaway", "Bob", Protocol.UDP), session -> {});
                    healthy.warmUp(Duration.ofSeconds(5));
                    guilty.with(session -> {
                                session.controls().send("misbehave", fault);
                                return true;
                            })
                            .join();
                    report(engine + ", " + fault, healthy.measure(WINDOW));
                    System.out.println("  its match "
                            + (guilty.parting().isDone()
                                    ? guilty.parting().join().reason()
                                    : "plays on"));
                    guilty.leave().join();
                }
            }
        }
    }

    private static void install(String plugin, HostProcess host) throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                "../cabinet", "plugin", "install", plugin, "--url", host.url().toString());
        command.environment().put("CABINET_ADMIN_TOKEN", host.token());
        assertThat(command.start().waitFor()).isZero();
    }

    private static void report(String beside, Bench.Result result) {
        System.out.printf(
                "%s: %.2f ticks a second, longest gap %.1f ms, %.2f cores, %.2f stolen%n",
                beside, result.patchesPerClientSecond(), result.gapMaxMs(), result.serverCores(), result.stolenCores());
    }
}
