package cabinet.server.registry;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.AdminHost;
import cabinet.server.json.Json;
import cabinet.server.plugin.TestPlugin;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ViewErrorRoutesTest extends HostedTest {
    @BeforeEach
    void refillTheLimits() {
        host.skip(Duration.ofHours(1));
    }

    @Test
    void reportsAreCountedUnderTheVersionAndLoseAnErasedName() {
        String hash = install(TestPlugin.java("counted", "1"));
        var error = Map.of("message", "Error: Main has no hat", "file", "view/main.js", "line", 2);
        for (int page = 0; page < 6; page++) assertThat(report(hash, error)).isEqualTo(204);
        var erasure = BodyPublishers.ofString("{\"player\": \"main\"}");
        host.send("POST", "/api/admin/erasures", erasure, AdminHost.BEARER);

        JsonNode version = rowOf(hash);
        assertThat(version.get("viewErrors")).singleElement().satisfies(kept -> {
            assertThat(kept.get("message").asText()).isEqualTo("Error: * has no hat");
            assertThat(kept.get("place").asText()).isEqualTo("view/main.js:2");
            assertThat(kept.get("reports").asInt()).isEqualTo(6);
        });
        assertThat(version.get("faults")).isEmpty();
        assertThat(version.get("state").asText()).isEqualTo("current");
    }

    @Test
    void aReportIsCutToOneShortLineAndARealPlace() {
        String hash = install(TestPlugin.java("cut", "1"));
        report(hash, Map.of("message", "a\0\nb" + "🙂".repeat(900), "file", "view/call me.js", "line", 1));

        assertThat(rowOf(hash).at("/viewErrors/0/message").asText()).isEqualTo("a b" + "🙂".repeat(297));
        assertThat(rowOf(hash).at("/viewErrors/0/place").asText()).isEmpty();
        assertThat(report(hash, Map.of("message", " "))).isEqualTo(400);
        assertThat(report(hash, Map.of("message", "a", "line", "first"))).isEqualTo(400);
        assertThat(report(hash, Map.of("message", "a".repeat(20_000)))).isEqualTo(413);
        assertThat(report("0".repeat(64), Map.of("message", "a"))).isEqualTo(404);
    }

    @Test
    void oneAddressCanReportOnlySoOften() {
        String hash = install(TestPlugin.java("flooded", "1"));
        assertThat(IntStream.range(0, 40).map(n -> report(hash, Map.of("message", "error " + n))))
                .startsWith(204)
                .endsWith(429);
        assertThat(rowOf(hash).get("viewErrors")).hasSize(ViewErrors.KEPT_PER_VERSION);
    }

    private int report(String hash, Map<String, ?> body) {
        return host.send("POST", "/api/view-errors/" + hash, BodyPublishers.ofString(Json.write(body)))
                .status();
    }

    private JsonNode rowOf(String hash) {
        return host.admin("GET", "plugins").json().findParents("viewErrors").stream()
                .filter(version -> version.get("hash").asText().equals(hash))
                .findFirst()
                .orElseThrow();
    }
}
