package cabinet.server.host;

import cabinet.server.http.Routes;
import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;

/** A host in this process, on loopback, with the calls that an admin or a stranger can make. */
public final class AdminHost implements AutoCloseable {
    public static final String TOKEN = "the-admin-token";

    @SuppressWarnings("MutablePublicArray") // An array, to be passed as the headers of a call.
    public static final String[] BEARER = {"Authorization", "Bearer " + TOKEN};

    public record Answer(int status, String body, java.net.http.HttpHeaders headers) {
        public JsonNode json() {
            try {
                return Json.MAPPER.readTree(body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        public String detail() {
            return json().path("detail").asText();
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }
    }

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public final Host host;
    private final AtomicLong skippedNanos = new AtomicLong();

    public AdminHost(Path data, Routes... extra) throws IOException {
        this(TestSettings.onLoopback(data, TOKEN), extra);
    }

    public AdminHost(HostSettings settings, Routes... extra) throws IOException {
        host = Host.start(settings, () -> System.nanoTime() + skippedNanos.get(), running -> List.of(extra));
    }

    public String url() {
        return "http://127.0.0.1:" + host.httpPort();
    }

    public void skip(Duration time) {
        skippedNanos.addAndGet(time.toNanos());
    }

    public Answer admin(String method, String path) {
        return send(method, "/api/admin/" + path, BEARER);
    }

    public Answer upload(byte[] file) {
        BodyPublisher form = BodyPublishers.concat(
                BodyPublishers.ofString(
                        "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.jar\"\r\n\r\n"),
                BodyPublishers.ofByteArray(file),
                BodyPublishers.ofString("\r\n--edge--\r\n"));
        String type = "multipart/form-data; boundary=edge";
        return send("POST", "/api/admin/plugins", form, BEARER[0], BEARER[1], "Content-Type", type);
    }

    /** Headers are names and values in turn. */
    public Answer send(String method, String path, String... headers) {
        return send(method, path, BodyPublishers.noBody(), headers);
    }

    public Answer send(String method, String path, BodyPublisher body, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url() + path)).method(method, body);
        if (headers.length > 0) request.headers(headers);
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body(), response.headers());
    }

    /** The status of a WebSocket handshake: 101 if it succeeds. */
    public int upgrade(String path, String... headers) {
        try {
            connect(path, headers).abort();
            return 101;
        } catch (CompletionException e) {
            return ((WebSocketHandshakeException) e.getCause()).getResponse().statusCode();
        }
    }

    public WebSocket connect(String path, String... headers) {
        WebSocket.Builder socket = HTTP.newWebSocketBuilder();
        for (int i = 0; i < headers.length; i += 2) socket.header(headers[i], headers[i + 1]);
        return socket.buildAsync(URI.create(url().replace("http", "ws") + path), new WebSocket.Listener() {})
                .join();
    }

    @Override
    public void close() {
        host.close();
    }
}
