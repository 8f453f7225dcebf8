package cabinet.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** JSON over HTTP to one host. */
final class HostApi {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();

    private final ObjectMapper json = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private final URI base;
    private final @Nullable String adminToken;
    volatile @Nullable String guestSecret;
    volatile @Nullable Supplier<String> siteToken;

    HostApi(URI base, @Nullable String adminToken) {
        this.base = URI.create(base.toString().replaceFirst("/*$", "/"));
        this.adminToken = adminToken;
    }

    /** The path may also be a whole URL. */
    JsonNode get(String path) throws IOException {
        return send(HttpRequest.newBuilder(base.resolve(path)));
    }

    /** Headers are names and values in turn. */
    <T> T post(String path, Object body, Class<T> reply, String... headers) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(base.resolve(path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(json.writeValueAsBytes(body)));
        if (headers.length > 0) request.headers(headers);
        if (adminToken != null) request.header("Authorization", "Bearer " + adminToken);
        return json.treeToValue(send(request), reply);
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException {
        String secret = guestSecret;
        if (secret != null) request.header("Cabinet-Guest", secret);
        Supplier<String> token = siteToken;
        if (token != null) request.header("Cabinet-Token", token.get());
        HttpResponse<String> response;
        try {
            response = http.send(request.timeout(TIMEOUT).build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), "no connection");
            throw new IOException("cannot reach " + base + " (" + cause + "); check the URL and that the host runs", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        try {
            JsonNode body = json.readTree(response.body());
            if (response.statusCode() >= 300) throw new RefusedException(response.statusCode(), body);
            return body;
        } catch (JsonProcessingException e) {
            throw new IOException(
                    base + " answered " + response.statusCode() + " without JSON; is it a Cabinet host?", e);
        }
    }
}
