package cabinet.server.cluster;

import cabinet.server.http.ReplyBody;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What another node answered. */
record NodeReply(HttpResponse<byte[]> response) {
    /** How a node says that it does not have what was asked for. */
    static final HttpStatus NOT_THERE = HttpStatus.MISDIRECTED_REQUEST;

    private static final List<String> PASSED_ON =
            List.of("Content-Type", "Cache-Control", "Content-Disposition", "Retry-After");

    boolean isSuccess() {
        return HttpStatus.forStatus(response.statusCode()).isSuccess();
    }

    boolean isNotThere() {
        return response.statusCode() == NOT_THERE.getCode();
    }

    /** False for an answer that speaks only of the node that gave it, so that another node may do better. */
    boolean isForTheCaller() {
        int status = response.statusCode();
        return status < HttpStatus.INTERNAL_SERVER_ERROR.getCode()
                && status != HttpStatus.NOT_FOUND.getCode()
                && status != HttpStatus.UNAUTHORIZED.getCode();
    }

    String text() {
        return new String(response.body(), StandardCharsets.UTF_8);
    }

    /** Makes it the answer to the caller's request. */
    void passOn(Context request) {
        for (String name : PASSED_ON)
            response.headers().firstValue(name).ifPresent(value -> request.header(name, value));
        ReplyBody body = request.method().equals(HandlerType.HEAD)
                ? ReplyBody.omitted(
                        response.headers().firstValueAsLong("Content-Length").orElse(ReplyBody.UNKNOWN))
                : ReplyBody.of(response.body());
        body.attachTo(request.status(response.statusCode()));
    }
}
