package cabinet.e2e;

import static org.awaitility.Awaitility.await;

import cabinet.client.CabinetClient;
import cabinet.client.Listener;
import cabinet.client.Session;
import cabinet.server.bench.HostProcess;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How soon matches play again after a kill, and what sleeping ones cost. It is no part of the test suite; see docs/performance.md. */
@Timeout(value = 1, unit = TimeUnit.HOURS)
class ResumeBenchmark {
    private static final int MATCHES = Integer.getInteger("matches", 1);
    private static final int AGE_SECONDS = Integer.getInteger("seconds", 240);
    private static final int SLEEPERS = Integer.getInteger("sleepers", 10_000);
    private static final int PLAYERS = 99;
    private static final int ROUNDS = 3;
    private static final List<String> LAUNCHER = List.of("../cabinet");

    @TempDir
    Path folder;

    /** A player who sweeps the paddle, and notes when the match comes back. */
    private static final class Sweeper implements Listener {
        volatile long backAt;
        volatile long countdownAt;
        volatile long playsAt;
        volatile int ticksLost;
        private int lastTick;

        void reset() {
            backAt = countdownAt = playsAt = 0;
        }

        @Override
        public void onTick(Session session) {
            int middle = session.schema().inputs().get(0).codec().get("max").asInt() / 2;
            session.controls().hold("steer", (int) (middle * (1 + 0.9 * Math.sin(session.tick() / 20.0))));
            if (!session.replica().phase().equals("running")) return;
            Optional<?> startsIn =
                    (Optional<?>) session.replica().entities().get(0).get("match", "startsIn");
            long now = System.nanoTime();

            if (startsIn.isPresent() && backAt == 0) {
                ticksLost = (short) (lastTick - session.tick());
                backAt = now;
            }
            if (startsIn.isPresent() && !startsIn.get().equals(0) && countdownAt == 0) countdownAt = now;
            if (startsIn.isEmpty() && backAt != 0 && playsAt == 0) playsAt = now;
            lastTick = session.tick();
        }
    }

    @Test
    void fullMatchesAfterAKill() throws Exception {
        HostProcess host = new HostProcess(LAUNCHER, folder.resolve("data"));
        List<Sweeper> players = new ArrayList<>();
        try (CabinetClient client = new CabinetClient(host.url())) {
            for (int match = 0; match < MATCHES; match++) {
                JsonNode room =
                        host.post("/api/rooms", Map.of("gameType", "breakout99", "options", Map.of("endless", true)));
                for (int i = 0; i < PLAYERS; i++) {
                    players.add(new Sweeper());
                    client.connect(
                            client.joinRoom(room.get("code").asText(), "Load " + i, Protocol.UDP),
                            players.get(players.size() - 1));
                }
                Benchmarks.start(room, host);
            }
            Thread.sleep(TimeUnit.SECONDS.toMillis(AGE_SECONDS));
            System.out.printf(
                    "%d matches, %d s old, with %.1f MB of journals%n",
                    MATCHES,
                    AGE_SECONDS,
                    host.get("/api/admin/journals").get("bytes").asLong() / 1e6);
            for (int round = 0; round < ROUNDS; round++) {
                boolean kill = round < ROUNDS - 1;
                long signalled = System.nanoTime();
                if (!kill) ProcessHandle.of(host.pid()).orElseThrow().destroy();
                if (!kill)
                    ProcessHandle.of(host.pid())
                            .ifPresent(process -> process.onExit().join());
                host.close();
                players.forEach(Sweeper::reset);
                double generatorBefore =
                        HostProcess.Cpu.of(ProcessHandle.current().pid()).total();
                long began = System.nanoTime();
                host = new HostProcess(
                        LAUNCHER, folder.resolve("data"), host.url().getPort(), List.of());
                long ready = System.nanoTime();
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> players.stream().allMatch(player -> player.playsAt != 0));
                ToDoubleFunction<ToLongFunction<Sweeper>> last =
                        moment -> (players.stream().mapToLong(moment).max().orElseThrow() - began) / 1e9;
                System.out.printf(
                        Locale.ROOT,
                        "%s, gone in %.1f s: ready at %.1f s, all back at %.1f s, counting down at %.1f s, playing at %.1f s; at most %d ticks lost; CPU by then: host %.1f s, players %.1f s%n",
                        kill ? "kill -9" : "SIGTERM",
                        (began - signalled) / 1e9,
                        (ready - began) / 1e9,
                        last.applyAsDouble(player -> player.backAt),
                        last.applyAsDouble(player -> player.countdownAt),
                        last.applyAsDouble(player -> player.playsAt),
                        players.stream()
                                .mapToInt(player -> player.ticksLost)
                                .max()
                                .orElseThrow(),
                        HostProcess.Cpu.of(host.pid()).total(),
                        HostProcess.Cpu.of(ProcessHandle.current().pid()).total() - generatorBefore);
                Thread.sleep(5_000);
            }
        } finally {
            host.close();
        }
    }

    @Test
    void sleepingMatches() throws Exception {
        new HostProcess(LAUNCHER, folder.resolve("data")).close();
        measureStarts("no match");
        try (HostProcess host = new HostProcess(LAUNCHER, folder.resolve("data"));
                CabinetClient client = Benchmarks.client(host)) {
            for (int made = 1; made <= SLEEPERS; made++) {
                await().pollDelay(Duration.ZERO)
                        .atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(() -> startSlowGame(client, host));
                if (made != SLEEPERS / 10 && made != SLEEPERS) continue;
                int all = made;
                await().atMost(Duration.ofMinutes(2))
                        .until(() ->
                                host.get("/api/admin/journals").get("asleep").asInt() == all);
                System.out.printf(
                        Locale.ROOT, "%d fell asleep on this host: %.1f MB of heap%n", all, liveHeapMegabytes(host));
            }
            ProcessHandle process = ProcessHandle.of(host.pid()).orElseThrow();
            process.destroy();
            process.onExit().join();
        }
        measureStarts(SLEEPERS + " asleep");
    }

    private static boolean startSlowGame(CabinetClient client, HostProcess host)
            throws IOException, InterruptedException {
        JsonNode room =
                host.post("/api/rooms", Map.of("gameType", "eights", "bots", false, "options", Map.of("slow", true)));
        for (String name : List.of("Ada", "Bob"))
            client.joinRoom(room.get("code").asText(), name, Protocol.UDP);
        Benchmarks.start(room, host);
        return true;
    }

    private void measureStarts(String what) throws IOException, InterruptedException {
        for (int round = 0; round < ROUNDS; round++) {
            long began = System.nanoTime();
            try (HostProcess host = new HostProcess(LAUNCHER, folder.resolve("data"))) {
                double seconds = (System.nanoTime() - began) / 1e9;
                Thread.sleep(3_000);
                System.out.printf(
                        Locale.ROOT,
                        "%s: ready at %.2f s, with %.1f MB of heap%n",
                        what,
                        seconds,
                        liveHeapMegabytes(host));
            }
        }
    }

    /** After a full collection. */
    private static double liveHeapMegabytes(HostProcess host) throws IOException {
        Process jcmd = new ProcessBuilder("jcmd", Long.toString(host.pid()), "GC.class_histogram").start();
        String histogram = new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1e6;
    }
}
