package cabinet.e2e;

import cabinet.client.CabinetClient;
import cabinet.server.bench.Bench;
import cabinet.server.bench.HostProcess;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the soak and the stress have in common. Neither is part of the test suite; see docs/performance.md. */
final class Benchmarks {
    private Benchmarks() {}

    /** A host as the launcher starts it, with more options for its JVM. */
    static HostProcess host(Path folder, String javaOptions) throws IOException {
        return new HostProcess(List.of("env", "JAVA_OPTS=" + javaOptions, "../cabinet"), folder.resolve("data"));
    }

    /** One match of 99 UDP players, which fails its measuring if any of them is dropped. */
    static Bench healthyMatch(HostProcess host) throws IOException, InterruptedException {
        return new Bench(host, new Bench.Work("breakout99", 1, 99, Protocol.UDP, Map.of("endless", true), false));
    }

    static CabinetClient client(HostProcess host) throws IOException {
        return new CabinetClient(host.url(), host.token());
    }

    static void start(JsonNode room, HostProcess host) throws IOException, InterruptedException {
        host.post(
                "/api/rooms/" + room.get("code").asText() + "/start",
                Map.of(),
                "Cabinet-Room-Key",
                room.get("ownerKey").asText());
    }
}
