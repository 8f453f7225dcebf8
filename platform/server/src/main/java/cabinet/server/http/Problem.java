package cabinet.server.http;

import cabinet.server.json.Json;
import cabinet.server.refusal.RequestRefusal;
import io.javalin.http.HttpStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** An answer that is no success, as an RFC 9457 problem document. Any route may throw it. */
public class Problem extends RuntimeException {
    static final String CONTENT_TYPE = "application/problem+json";
    private static final long serialVersionUID = 1;

    private final HttpStatus status;
    private final transient Map<String, Object> document = new LinkedHashMap<>();

    /** The detail names the cause and, where there is one, the fix. */
    public Problem(HttpStatus status, String detail) {
        super(detail, null, false, false);
        this.status = status;
        document.put("type", "about:blank");
        document.put("title", status.getMessage());
        document.put("status", status.getCode());
        document.put("detail", detail);
    }

    /** The one place where a refusal gets its status. */
    static Problem of(RequestRefusal refusal) {
        HttpStatus status = switch (refusal.kind()) {
            case INVALID -> HttpStatus.BAD_REQUEST;
            case SIGNED_OUT -> HttpStatus.UNAUTHORIZED;
            case NOT_ALLOWED -> HttpStatus.FORBIDDEN;
            case NOT_FOUND -> HttpStatus.NOT_FOUND;
            case CONFLICT -> HttpStatus.CONFLICT;
            case OVER_LIMIT -> HttpStatus.TOO_MANY_REQUESTS;
            case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
        };
        Problem problem = new Problem(status, Objects.requireNonNull(refusal.getMessage()));
        refusal.facts().forEach(problem::with);
        return problem;
    }

    public static Problem badRequest(String detail) {
        return new Problem(HttpStatus.BAD_REQUEST, detail);
    }

    public static Problem notFound(String detail) {
        return new Problem(HttpStatus.NOT_FOUND, detail);
    }

    /** Adds a member to the document, unless it is null or the document has one of that name. */
    public Problem with(String name, @Nullable Object value) {
        if (value != null) document.putIfAbsent(name, value);
        return this;
    }

    HttpStatus status() {
        return status;
    }

    /** For what Jetty answers before a request reaches a route. */
    void send(Response response, Callback done) {
        response.setStatus(status.getCode());
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, CONTENT_TYPE);
        Content.Sink.write(response, true, Json.write(document), done);
    }

    Map<String, Object> document() {
        return document;
    }
}
