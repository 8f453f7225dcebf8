package cabinet.server.http;

import cabinet.server.json.Json;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import cabinet.server.storage.DiskErrors;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.MethodNotAllowedResponse;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers every failure, Jetty's own too, with a problem document. */
final class ErrorReplies {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorReplies.class);

    private ErrorReplies() {}

    static void addTo(JavalinConfig config) {
        config.jetty.modifyServer(server -> server.setErrorHandler((request, response, done) -> {
            HttpStatus status = HttpStatus.forStatus(response.getStatus());
            Object reason = status.isClientError() ? request.getAttribute(ErrorHandler.ERROR_MESSAGE) : null;
            new Problem(status, Objects.toString(reason, status.getMessage())).send(response, done);
            return true;
        }));
        config.routes.exception(Problem.class, ErrorReplies::answer);
        config.routes.exception(RequestRefusal.class, (refusal, request) -> answer(Problem.of(refusal), request));
        config.routes.exception(MethodNotAllowedResponse.class, (e, request) -> {
            String allowed = String.join(", ", e.getDetails().values());
            answer(
                    new Problem(HttpStatus.METHOD_NOT_ALLOWED, "this path takes " + allowed),
                    request.header("Allow", allowed));
        });
        config.routes.exception(HttpResponseException.class, (e, request) -> {
            HttpStatus status = HttpStatus.forStatus(e.getStatus());
            answer(new Problem(status, Objects.requireNonNullElse(e.getMessage(), status.getMessage())), request);
        });
        config.routes.exception(Exception.class, (e, request) -> answer(explain(e, request), request));

        config.routes.wsException(Exception.class, (e, socket) -> LOG.debug("A WebSocket failed", e));
    }

    private static Problem explain(Exception failure, Context request) {
        Optional<String> reason = DiskErrors.reasonIn(failure).map(text -> " (" + text + ")");
        if (Database.isAwayIn(failure)) {
            return new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "the database cannot be reached" + reason.orElse("") + "; try again shortly");
        }
        boolean clientLeft = ExceptionUtils.indexOfType(failure, EofException.class) >= 0;
        if (!clientLeft) LOG.error("A {} request failed", request.method(), failure);
        return reason.map(text -> new Problem(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "the host could not read or write a file" + text + "; its log says which"))
                .orElseGet(() -> new Problem(HttpStatus.INTERNAL_SERVER_ERROR, "the host failed; its log says why"));
    }

    private static void answer(Problem problem, Context request) {
        if (problem.status() == HttpStatus.SERVICE_UNAVAILABLE && !request.res().containsHeader("Retry-After"))
            request.header("Retry-After", "1");
        request.status(problem.status())
                .contentType(Problem.CONTENT_TYPE)
                .result(Json.write(problem.document()).getBytes(StandardCharsets.UTF_8));
    }
}
