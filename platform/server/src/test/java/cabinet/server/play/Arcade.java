package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import cabinet.client.CabinetClient;
import cabinet.server.host.Host;
import cabinet.server.host.HostSettings;
import cabinet.server.json.Json;
import cabinet.server.seat.Departure;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A whole host in this process, with {@link TestGames} installed and a clock that only the test moves. */
public final class Arcade implements AutoCloseable {
    public static final String TOKEN = "the-admin-token-of-the-tests";

    @SuppressWarnings("MutablePublicArray") // It is passed as varargs.
    public static final String[] AS_ADMIN = {"Authorization", "Bearer " + TOKEN};

    /** What the host answered. */
    public record Reply(int status, String contentType, String text) {
        public JsonNode json() {
            try {
                return Json.MAPPER.readTree(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        public Admission admission() {
            assertThat(status).as(text).isEqualTo(200);
            return Json.MAPPER.convertValue(json(), Admission.class);
        }

        /** Checks that this is a problem document, and returns its error byte. */
        public int refusal(int expectedStatus, String cause) {
            assertThat(status).as(text).isEqualTo(expectedStatus);
            assertThat(contentType).startsWith("application/problem+json");
            assertThat(json().path("detail").asText()).contains(cause);
            return json().path("userId").asInt() >>> 24;
        }
    }

    public final Host host;
    public final URI url;
    public final CabinetClient client;
    final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicLong nanos = new AtomicLong();

    public Arcade(HostSettings settings) throws IOException {
        host = Host.start(settings, nanos::get, started -> List.of());
        url = URI.create("http://127.0.0.1:" + host.httpPort());
        client = new CabinetClient(url);
        install();
    }

    /** Waits for what a match's thread does in real time. The limit is far above it, for a busy machine. */
    public static ConditionFactory eventually() {
        return Awaitility.await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofSeconds(60));
    }

    public void advance(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    public Reply join(String gameType, String name, int protocol, String... headers) {
        return post("/api/game-types/" + gameType + "/join", Map.of("name", name, "protocol", protocol), headers);
    }

    public Reply rejoin(Admission seat) {
        return post("/api/rejoin", Map.of("ticket", seat.ticket()));
    }

    public Reply get(String path, String... headers) {
        return send("GET", path, "", headers).join();
    }

    public Reply post(String path, Object body, String... headers) {
        return send("POST", path, body, headers).join();
    }

    /** Bytes and strings are sent as they are, anything else as JSON. */
    public CompletableFuture<Reply> send(String method, String path, Object body, String... headers) {
        byte[] bytes = body instanceof byte[] raw
                ? raw
                : (body instanceof String text ? text : Json.write(body)).getBytes(StandardCharsets.UTF_8);
        var request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
        if (headers.length > 0) request.headers(headers);
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(reply -> new Reply(
                        reply.statusCode(),
                        reply.headers().firstValue("Content-Type").orElse(""),
                        reply.body()));
    }

    @Override
    public void close() {
        client.close();
        host.matches().all().forEach(match -> match.seats().close(Departure.INTERRUPTED));
        host.close();
    }

    private void install() throws IOException {
        ByteArrayOutputStream form = new ByteArrayOutputStream();
        form.write("--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"games.jar\"\r\n\r\n"
                .getBytes(StandardCharsets.UTF_8));
        form.write(pluginJar());
        form.write("\r\n--edge--\r\n".getBytes(StandardCharsets.UTF_8));
        Reply reply = post(
                "/api/admin/plugins",
                form.toByteArray(),
                AS_ADMIN[0],
                AS_ADMIN[1],
                "Content-Type",
                "multipart/form-data; boundary=edge");
        assertThat(reply.status).as(reply.text).isBetween(200, 299);
    }

    private static byte[] pluginJar() throws IOException {
        Manifest manifest = new Manifest();
        Map.of("Manifest-Version", "1.0", "Plugin-Id", "test-games", "Plugin-Version", "1.0.0")
                .forEach(manifest.getMainAttributes()::putValue);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes)) {
            jar.putNextEntry(entry(JarFile.MANIFEST_NAME));
            manifest.write(jar);
            StringBuilder index = new StringBuilder();
            for (Class<?> type : TestGames.class.getNestMembers()) {
                String file = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(entry(file));
                try (InputStream in = type.getResourceAsStream("/" + file)) {
                    in.transferTo(jar);
                }
                if (type != TestGames.class) index.append(type.getName()).append('\n');
            }
            jar.putNextEntry(entry("META-INF/extensions.idx"));
            jar.write(index.toString().getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    /** With a fixed time, so that installing again finds the same bytes. */
    private static JarEntry entry(String name) {
        JarEntry entry = new JarEntry(name);
        entry.setTime(0);
        return entry;
    }
}
