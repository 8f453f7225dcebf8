package cabinet.server.bench;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.bench.HostProcess.Cpu;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Fills private rooms of a running host with clients, and measures windows of their play. */
public final class Bench implements AutoCloseable {
    /** What to play. */
    public record Work(
            String gameType,
            int matches,
            int playersEach,
            Protocol protocol,
            Map<String, Object> options,
            boolean bots) {}

    /** One window's figures; docs/performance.md explains each. */
    public record Result(
            int players,
            double cpuMicrosPerPlayerTick,
            double systemMicrosPerPlayerTick,
            double serverCores,
            long bytesDownPerPlayerSecond,
            double patchesPerClientSecond,
            double inputsPerClientSecond,
            double gapP50Ms,
            double gapP99Ms,
            double gapMaxMs,
            long serverRssMiB,
            double generatorCores,
            double stolenCores,
            long allocatedBytesPerPlayerTick,
            Map<String, Integer> witnessedChanges) {}

    private record Sample(long nanos, Cpu server, Cpu generator, double stolen, TrafficCounts counts) {}

    private static final String ALLOCATED = "cabinet_allocated_bytes_total";
    private static final long WARM_UP_STEP_MILLIS = 10_000;
    private static final int START_WITHIN_SECONDS = 30;

    private final HostProcess host;
    private final Work work;
    private final CabinetClient client;

    private final LoadGenerator load;
    private final VerifyingClient verifier;
    private final Connection verified;

    /** Returns once every match has been started. */
    public Bench(HostProcess host, Work work) throws IOException, InterruptedException {
        this.host = host;
        this.work = work;
        client = new CabinetClient(host.url(), host.token());
        JsonNode first = createRoom();

        Admission seat = client.joinRoom(first.path("code").asText(), "Verifier", work.protocol);
        verifier = new VerifyingClient(client.schema(seat), work.playersEach);
        verified = client.connect(seat, verifier);
        load = new LoadGenerator(
                client.schema(seat), work.matches, client.schema(seat).tickRate());
        fill(first, 0, work.playersEach - 1);
        for (int match = 1; match < work.matches; match++) fill(createRoom(), match, work.playersEach);
        // If it never comes, the first window says so.
        verifier.playing
                .completeOnTimeout(null, START_WITHIN_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    /** Plays for a while. The metrics are asked for meanwhile, so that their first use falls in no window. */
    public void warmUp(Duration time) throws IOException, InterruptedException {
        for (long left = time.toMillis(); left > 0; left -= WARM_UP_STEP_MILLIS) {
            host.metric(ALLOCATED);
            Thread.sleep(Math.min(left, WARM_UP_STEP_MILLIS));
        }
    }

    /** Throws if a client loses its seat, or the decoding client sees anything but a live game. */
    public Result measure(Duration window) throws IOException, InterruptedException {
        Admission seat = verified.admission();
        double allocatedBefore = host.metric(ALLOCATED);
        verified.with(session -> verifier.reset()).join();
        Sample before = sample();
        Thread.sleep(window.toMillis());
        Sample after = sample();
        double allocated = host.metric(ALLOCATED) - allocatedBefore;
        if (verified.parting().isDone() || !verified.admission().equals(seat)) {
            throw new IOException("the decoding client lost its connection");
        }
        Optional<String> complaint =
                verified.with(session -> verifier.complaint()).join();
        if (complaint.isPresent()) throw new IOException(complaint.get());

        int players = work.matches * work.playersEach;
        double seconds = (after.nanos - before.nanos) / 1e9;
        double cpu = after.server.total() - before.server.total();
        // The decoding client is not in the counts, and is taken to be like the rest.
        double clientSeconds = (players - 1) * seconds;
        double playerTicks = after.counts.ticks() * players / (players - 1.0);
        return new Result(
                players,
                round(cpu * 1e6 / playerTicks, 2),
                round((after.server.system() - before.server.system()) * 1e6 / playerTicks, 2),
                round(cpu / seconds, 3),
                Math.round(after.counts.bytes() / clientSeconds),
                round(after.counts.ticks() / clientSeconds, 1),
                round(after.counts.inputs() / clientSeconds, 1),
                round(after.counts.gapMillis(0.5), 1),
                round(after.counts.gapMillis(0.99), 1),
                round(after.counts.gapMillis(1), 1),
                Math.round(host.residentMiB()),
                round((after.generator.total() - before.generator.total()) / seconds, 3),
                round((after.stolen - before.stolen) / seconds, 3),
                Math.round(allocated / playerTicks),
                verified.with(session -> verifier.changes()).join());
    }

    @Override
    public void close() throws IOException {
        client.close();
        load.close();
    }

    private JsonNode createRoom() throws IOException, InterruptedException {
        return host.post("/api/rooms", Map.of("gameType", work.gameType, "options", work.options, "bots", work.bots));
    }

    private void fill(JsonNode room, int match, int clients) throws IOException, InterruptedException {
        String code = room.path("code").asText();
        for (int i = 1; i <= clients; i++) load.add(match, client.joinRoom(code, "Load " + i, work.protocol));
        host.post(
                "/api/rooms/" + code + "/start",
                Map.of(),
                "Cabinet-Room-Key",
                room.path("ownerKey").asText());
    }

    private Sample sample() throws IOException {
        TrafficCounts counts = load.takeCounts();
        return new Sample(
                System.nanoTime(), host.cpu(), Cpu.of(ProcessHandle.current().pid()), Cpu.stolen(), counts);
    }

    private static double round(double value, int digits) {
        return Math.round(value * Math.pow(10, digits)) / Math.pow(10, digits);
    }
}
