package cabinet.server.cli;

import cabinet.server.admin.AdminToken;
import cabinet.server.json.Json;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Calls a running host's admin routes, for a command that has this as a {@code @Mixin}. Paths start with a slash. A
 * refusal is an {@link IOException} in the host's own words.
 */
final class AdminClient {
    private static final Duration CONNECT_WITHIN = Duration.ofSeconds(10);
    private static final Duration ANSWER_WITHIN = Duration.ofMinutes(10);

    @Option(names = "--url", paramLabel = "URL", description = "The host; http://127.0.0.1:8080 by default.")
    URI url =
            URI.create("http://127.0.0.1:" + Objects.requireNonNullElse(ServeCommand.Environment.get("PORT"), "8080"));

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder whose admin token to use, unless CABINET_ADMIN_TOKEN is set; ./data by"
                    + " default.")
    Path data = Path.of(Objects.requireNonNullElse(ServeCommand.Environment.get("DATA"), "data"));

    private @Nullable String token = ServeCommand.Environment.get("ADMIN_TOKEN");

    AdminClient() {}

    /** For a host that this process has started. */
    AdminClient(URI url, String token) {
        this.url = url;
        this.token = token;
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send("GET", path, null);
    }

    /** The body, if there is one, goes as JSON. */
    JsonNode send(String method, String path, @Nullable Object body) throws IOException, InterruptedException {
        BodyPublisher content = body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(Json.write(body));
        return json(exchange(request(path).method(method, content).header("Content-Type", "application/json")));
    }

    /** Posts a file as the multipart field {@code file}. The name is for the host's audit log. */
    JsonNode upload(String path, Path file, String name) throws IOException, InterruptedException {
        if (!Files.isReadable(file)) throw new IOException("this user may not read it; change its permissions");
        String boundary = UUID.randomUUID().toString();
        BodyPublisher form = BodyPublishers.concat(
                BodyPublishers.ofString("--" + boundary
                        + "\r\nContent-Disposition: form-data; name=\"file\"; filename=\""
                        + name.replaceAll("[\"\\\\\\p{Cc}]", "_") + "\"\r\n\r\n"),
                BodyPublishers.ofFile(file),
                BodyPublishers.ofString("\r\n--" + boundary + "--\r\n"));
        return json(
                exchange(request(path).POST(form).header("Content-Type", "multipart/form-data; boundary=" + boundary)));
    }

    /** The answer as it arrives. The caller closes it. */
    InputStream download(String path) throws IOException, InterruptedException {
        return exchange(request(path));
    }

    private HttpRequest.Builder request(String path) throws IOException {
        return HttpRequest.newBuilder(URI.create(Urls.base(url, "--url") + path))
                .timeout(ANSWER_WITHIN)
                .header("Authorization", "Bearer " + token());
    }

    private String token() throws IOException {
        if (token != null) return AdminToken.checked(token, "CABINET_ADMIN_TOKEN");
        Path file = data.resolve(AdminToken.FILE);
        if (Files.isReadable(file)) return AdminToken.read(file);
        throw new IOException(
                "cannot read " + file + "; set CABINET_ADMIN_TOKEN, or name the host's data folder with --data");
    }

    private InputStream exchange(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_WITHIN)
                .build();
        HttpResponse<InputStream> response;
        try {
            response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        } catch (IOException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), "no connection");
            throw new IOException("cannot reach " + url + " (" + cause + "); check --url and that the host runs", e);
        }
        int status = response.statusCode();
        if (status < 300) return response.body();
        if (!response.headers().firstValue("Content-Type").orElse("").contains("json")) {
            response.body().close();
            throw new IOException(url + " answered " + status + "; check --url and any proxy in front of the host");
        }
        String detail = json(response.body()).path("detail").asText("the host answered " + status);
        throw new IOException(status == 401 ? detail + "; check CABINET_ADMIN_TOKEN or --data" : detail);
    }

    private JsonNode json(InputStream body) throws IOException {
        try (body) {
            return Json.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            throw new IOException(url + " did not answer with JSON; is it a Cabinet host?", e);
        }
    }
}
