package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.bench.Bench;
import cabinet.server.bench.HostProcess;
import cabinet.server.bench.LoadGenerator;
import cabinet.server.json.Json;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Measures a healthy match beside each kind of abuse in turn, on loopback. */
class StressBenchmark {
    private static final Duration WINDOW = Duration.ofSeconds(10);
    private static final int JUNK_PER_SECOND = 50_000;
    private static final int RATE = 30;

    private final ExecutorService threads = Executors.newFixedThreadPool(32);
    private HostProcess host;
    private CabinetClient client;
    private Bench healthy;
    private String healthyRoom;

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void aHealthyMatchBesideAbuse(@TempDir Path folder) throws Exception {
        try (HostProcess started = Benchmarks.host(folder, "");
                CabinetClient joiner = Benchmarks.client(started);
                Bench match = Benchmarks.healthyMatch(started)) {
            host = started;
            client = joiner;
            healthy = match;
            healthy.warmUp(Duration.ofSeconds(15));
            healthyRoom =
                    host.get("/api/admin/console").at("/nodes/0/matches/0/room").asText();
            report("nothing");
            junk();
            tooFast();
            notReading();
            burstOfJoins();
            spectators();
            pastCapacity();
            startsPastCapacity();
            abandoned();
        } finally {
            threads.shutdownNow();
        }
    }

    private void junk() throws Exception {
        Admission seat = client.join("eights", "Address", Protocol.UDP);
        Future<Long> sent = threads.submit(() -> {
            SplittableRandom random = new SplittableRandom(1);
            byte[] noise = new byte[1500];
            ByteBuffer packet = ByteBuffer.allocateDirect(noise.length);
            long count = 0;
            try (var socket = DatagramChannel.open().connect(new InetSocketAddress(seat.host(), seat.port()))) {
                for (long start = System.nanoTime(); System.nanoTime() - start < WINDOW.toNanos(); Thread.sleep(1)) {
                    random.nextBytes(noise);
                    for (; count < (System.nanoTime() - start) * JUNK_PER_SECOND / 1_000_000_000; count++) {
                        // Each kind of packet and an unknown one, for the healthy match's own seats.
                        packet.clear().putInt(0x10000 + random.nextInt(99)).put((byte) random.nextInt(4));
                        socket.write(packet.put(noise, 0, random.nextInt(count % 50 == 0 ? 1400 : 80))
                                .flip());
                    }
                }
            }
            return count;
        });
        report("50,000 junk datagrams a second");
        System.out.println("  " + sent.get() + " were sent");
    }

    private void tooFast() throws Exception {
        JsonNode room = room("breakout99", true);
        Admission seat = client.joinRoom(room.get("code").asText(), "Flooder", Protocol.UDP);
        try (LoadGenerator flooder = new LoadGenerator(client.schema(seat), 1, 100 * RATE)) {
            flooder.add(0, seat);
            Benchmarks.start(room, host);
            report("a seated client sending 100 times too fast");
            System.out.println("  it sent " + flooder.takeCounts().inputs() + " packets");
        }
        stopAllButTheHealthy();
    }

    private void notReading() throws Exception {
        LoadGenerator deaf = null;
        for (int match = 0; match < 4; match++) {
            JsonNode room = room("breakout99", true);
            for (int i = 0; i < 50; i++) {
                Admission seat = client.joinRoom(room.get("code").asText(), "Deaf", Protocol.WEBSOCKET);
                if (deaf == null) deaf = new LoadGenerator(client.schema(seat), 4, RATE);
                deaf.add(match, seat);
            }
            Benchmarks.start(room, host);
        }
        try (LoadGenerator closed = deaf) {
            Thread.sleep(1000);
            closed.stopReading();
            Thread.sleep(WINDOW.toMillis());
            report("200 WebSocket clients that have stopped reading");
        }
        stopAllButTheHealthy();
    }

    private void burstOfJoins() throws Exception {
        List<Callable<Boolean>> joins = new ArrayList<>();
        for (int i = 0; i < 3000; i++)
            joins.add(() -> isAdmitted(() -> client.join("breakout99", "Crowd", Protocol.UDP)));
        List<Future<Boolean>> admitted = joins.stream().map(threads::submit).toList();
        report("3,000 joins, 32 at a time");
        int seated = 0;
        for (Future<Boolean> join : admitted) seated += join.get() ? 1 : 0;
        System.out.println("  " + seated + " got a seat");
        stopAllButTheHealthy();
    }

    private void spectators() throws Exception {
        LoadGenerator crowd = null;
        for (int i = 0; i < 1000; i++) {
            JsonNode reply = host.post("/api/rooms/" + healthyRoom + "/watch", Map.of());
            Admission place = Json.MAPPER.convertValue(reply, Admission.class);
            if (crowd == null) crowd = new LoadGenerator(client.schema(place), 10, RATE);
            crowd.add(i % 10, place);
        }
        try (LoadGenerator watching = crowd) {
            Thread.sleep(WINDOW.toMillis());
            watching.takeCounts();
            report("1,000 spectators of that very match");
            System.out.printf(
                    "  each got %.1f packets a second%n", watching.takeCounts().ticks() / 1000.0 / WINDOW.toSeconds());
        }
    }

    /** A script's match full of bots is the dearest there is, so the host fills up long before its game IDs do. */
    private void pastCapacity() throws Exception {
        int opened = 0;
        for (int attempt = 0; attempt < 200; attempt++, Thread.sleep(200)) {
            JsonNode room = room("snowfort", false);
            if (isAdmitted(() -> seatOneIn(room)) && isStarted(room)) opened++;
        }
        report("200 more matches asked for, five a second");
        System.out.println("  " + opened + " were opened, and the rest told that the server is full");
        stopAllButTheHealthy();
    }

    /** Rooms that were all opened while the host was idle. */
    private void startsPastCapacity() throws Exception {
        Thread.sleep(WINDOW.toMillis());
        List<JsonNode> rooms = new ArrayList<>();
        for (int attempt = 0; attempt < 200; attempt++) {
            JsonNode room = room("snowfort", false);
            if (isAdmitted(() -> seatOneIn(room))) rooms.add(room);
        }
        List<Callable<Boolean>> starts = new ArrayList<>();
        for (JsonNode room : rooms) starts.add(() -> isStarted(room));
        List<Future<Boolean>> answers = starts.stream().map(threads::submit).toList();
        report(rooms.size() + " waiting rooms told to start, 32 at a time");
        int started = 0;
        for (Future<Boolean> answer : answers) started += answer.get() ? 1 : 0;
        System.out.println("  " + started + " started, and the rest were told that the server is full");
        stopAllButTheHealthy();
    }

    private void abandoned() throws Exception {
        Thread.sleep(WINDOW.toMillis());
        int left = 0;
        for (int attempt = 0; attempt < 200; attempt++, Thread.sleep(200)) {
            JsonNode room = room("snowfort", false);
            if (isAdmitted(() -> {
                Connection only = seatOneIn(room);
                Thread.sleep(100);
                isStarted(room);
                Thread.sleep(100);
                return only.leave().join();
            })) left++;
        }
        report("200 matches asked for, each left to its bots");
        System.out.println("  " + left + " were opened, and the rest told that the server is full");
    }

    private Connection seatOneIn(JsonNode room) throws IOException {
        return client.connect(client.joinRoom(room.get("code").asText(), "One", Protocol.UDP), session -> {});
    }

    private boolean isStarted(JsonNode room) throws Exception {
        return isAdmitted(() -> {
            Benchmarks.start(room, host);
            return room;
        });
    }

    private static boolean isAdmitted(Callable<?> join) throws Exception {
        try {
            join.call();
            return true;
        } catch (IOException e) {
            assertThat(e).hasMessageContaining("server full");
            return false;
        }
    }

    private JsonNode room(String gameType, boolean endless) throws IOException, InterruptedException {
        return host.post(
                "/api/rooms", Map.of("gameType", gameType, "options", endless ? Map.of("endless", true) : Map.of()));
    }

    private void stopAllButTheHealthy() throws IOException, InterruptedException {
        Thread.sleep(1500);
        String kept = host.get("/api/rooms/" + healthyRoom).get("matchId").asText();
        for (String matchId :
                host.get("/api/admin/console").at("/nodes/0/matches").findValuesAsText("matchId")) {
            try {
                if (!matchId.equals(kept)) host.post("/api/admin/matches/" + matchId + "/stop", Map.of());
            } catch (IOException endedMeanwhile) {
                // Which is all that was wanted.
            }
        }
    }

    private void report(String beside) throws IOException, InterruptedException {
        Bench.Result result = healthy.measure(WINDOW);
        System.out.printf(
                "Beside %s: %.1f ticks a second, p99 gap %.1f ms, host at %.2f cores and %d MiB, %.2f cores stolen%n",
                beside,
                result.patchesPerClientSecond(),
                result.gapP99Ms(),
                result.serverCores(),
                result.serverRssMiB(),
                result.stolenCores());
    }
}
