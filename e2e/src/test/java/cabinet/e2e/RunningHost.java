package cabinet.e2e;

import static org.awaitility.Awaitility.await;

import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code cabinet serve} on free loopback ports. Closing it is {@code kill -9}. */
final class RunningHost implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("ready on (http://\\S+) and UDP port");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process process;
    private final Path log;
    private final String url;

    private RunningHost(Path folder, List<String> command, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(command);
        if (!List.of(options).contains("--port")) arguments.addAll(List.of("--port", "0"));
        arguments.addAll(List.of(options));
        log = Files.createTempFile(Files.createDirectories(folder), "host", ".log");
        process = Jar.command(arguments.toArray(String[]::new))
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> !process.isAlive() || READY.matcher(output()).find());
            Matcher ready = READY.matcher(output());
            if (!ready.find()) throw new AssertionError("the host did not start: " + output());
            url = ready.group(1);
        } catch (RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Starts a host whose data folder is {@code data} in the given one. */
    static RunningHost start(Path folder, String... options) throws IOException {
        return new RunningHost(
                folder, List.of("serve", "--data", folder.resolve("data").toString()), options);
    }

    /** Starts {@code cabinet dev} instead. */
    static RunningHost dev(Path folder, Path project, String... options) throws IOException {
        return new RunningHost(folder, List.of("dev", project.toString()), options);
    }

    /** With no slash at the end. */
    String url() {
        return url;
    }

    int port() {
        return URI.create(url).getPort();
    }

    Process process() {
        return process;
    }

    String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JSON of a route, asked for as an admin. It must succeed. */
    JsonNode get(String path) {
        return json(send("GET", path, null, "Authorization", "Bearer " + Jar.ADMIN_TOKEN));
    }

    JsonNode post(String path, Object body, String... headers) {
        return json(send("POST", path, body, headers));
    }

    /** The body, if not null, is sent as JSON. Headers are names and values in turn. */
    HttpResponse<String> send(String method, String path, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : Json.write(body)));
        if (headers.length > 0) request.headers(headers);
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static JsonNode json(HttpResponse<String> response) {
        if (response.statusCode() >= 300) throw new AssertionError(response + " " + response.body());
        try {
            return Json.MAPPER.readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
