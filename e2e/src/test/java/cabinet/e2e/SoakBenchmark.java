package cabinet.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.client.RandomPlayer;
import cabinet.client.RefusedException;
import cabinet.server.bench.HostProcess;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import cabinet.wire.UserId;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Players come, drop, rejoin and go while the game is upgraded every minute; what the host holds is printed. */
class SoakBenchmark {
    private static final int MINUTES = Integer.getInteger("minutes", 20);
    private static final int PLAYERS = 200;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Connection> playing = new ArrayList<>();
    private int joins;
    private int rejoins;

    @Test
    @Timeout(value = 4, unit = TimeUnit.HOURS)
    void whatTheHostHoldsStaysFlat(@TempDir Path folder) throws Exception {
        Path game = Files.copy(Path.of("../breakout99-plugin/target/breakout99.jar"), folder.resolve("game.jar"));
        try (HostProcess host = Benchmarks.host(folder, "-XX:NativeMemoryTracking=summary")) {
            System.out.println(
                    "minute matches heapMiB directMiB codeMiB classes threads handles residentMiB joins rejoins");
            try (CabinetClient client = Benchmarks.client(host)) {
                for (int minute = 1; minute <= MINUTES; minute++) {
                    upgrade(game, "1.0." + minute, folder.resolve("data/plugins"));
                    for (long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
                            System.nanoTime() < end;
                            Thread.sleep(100)) {
                        churn(client);
                    }
                    assertThat(host.get("/api/game-types").findValuesAsText("version"))
                            .contains("1.0." + minute);
                    print("" + minute, host);
                }
            }
            await().atMost(Duration.ofMinutes(5)).until(() -> matches(host) == 0);
            print("after", host);
            assertEveryGameIdIsFree(host);
        }
    }

    private void churn(CabinetClient client) throws IOException {
        playing.removeIf(connection -> connection.parting().isDone());
        for (int i = 0; i < 2 && playing.size() < PLAYERS; i++) {
            Admission seat = client.join(
                    "breakout99", "Player " + joins++, random.nextBoolean() ? Protocol.UDP : Protocol.WEBSOCKET);
            // One in ten never connects.
            if (random.nextInt(10) > 0) playing.add(client.connect(seat, new RandomPlayer(random.split())));
        }
        if (playing.isEmpty()) return;
        Connection someone = playing.remove(random.nextInt(playing.size()));
        try {
            switch (random.nextInt(4)) {
                case 0 -> someone.leave().join();
                // Takes the seat away from its client, and lets it lapse.
                case 1 -> client.rejoin(someone.admission().ticket());
                default -> {
                    playing.add(client.connect(
                            client.rejoin(someone.admission().ticket()), new RandomPlayer(random.split())));
                    rejoins++;
                }
            }
        } catch (RefusedException matchJustEnded) {
            assertThat(matchJustEnded.status()).isIn(404, 410);
        }
    }

    private static void upgrade(Path game, String version, Path dropFolder) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(game)) {
            Path manifest = jar.getPath("META-INF/MANIFEST.MF");
            Files.writeString(
                    manifest, Files.readString(manifest).replaceFirst("(Plugin-Version: )\\S+", "$1" + version));
        }
        Files.copy(game, dropFolder.resolve("game.jar"), StandardCopyOption.REPLACE_EXISTING);
    }

    private void print(String minute, HostProcess host) throws IOException, InterruptedException {
        // The histogram collects garbage first.
        double heap = number("Total\\s+\\d+\\s+(\\d+)", jcmd(host, "GC.class_histogram")) / (1 << 20);
        String tracked = jcmd(host, "VM.native_memory");
        System.out.printf(
                "%6s %7d %7.1f %9.1f %7.1f %7.0f %7d %7d %11.0f %5d %7d%n",
                minute,
                matches(host),
                heap,
                number("Other \\(reserved=(\\d+)", tracked) / 1024,
                number("Code \\(reserved=\\d+KB, committed=(\\d+)", tracked) / 1024,
                number("classes #(\\d+)", tracked),
                new File("/proc/" + host.pid() + "/task").list().length,
                new File("/proc/" + host.pid() + "/fd").list().length,
                host.residentMiB(),
                joins,
                rejoins);
    }

    private static void assertEveryGameIdIsFree(HostProcess host) throws IOException, InterruptedException {
        Set<Integer> games = new HashSet<>();
        try (CabinetClient client = Benchmarks.client(host)) {
            for (int i = 0; i < UserId.GAMES; i++) {
                String code = host.post("/api/rooms", Map.of("gameType", "eights"))
                        .get("code")
                        .asText();
                games.add(UserId.game(
                        client.joinRoom(code, "Counter", Protocol.UDP).userId()));
            }
        }
        assertThat(games).hasSize(UserId.GAMES);
    }

    private static int matches(HostProcess host) throws IOException, InterruptedException {
        return host.get("/api/admin/console").at("/nodes/0/matches").size();
    }

    private static String jcmd(HostProcess host, String command) throws IOException {
        String program = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return new String(
                new ProcessBuilder(program, "" + host.pid(), command)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }

    private static double number(String pattern, String text) {
        return Double.parseDouble(Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
