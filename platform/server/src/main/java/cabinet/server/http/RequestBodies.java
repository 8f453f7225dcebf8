package cabinet.server.http;

import cabinet.server.json.Json;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/**
 * Receives a request's body before any route runs, and holds no thread while it waits. One that is too large is left
 * unread, and so is a form, which is for {@link Uploads}. Jetty's {@code EagerContentHandler} has no deadline, and
 * keeps the buffers that the bytes came in, which for a body in tiny, padded chunks come to megabytes.
 */
public final class RequestBodies extends Handler.Wrapper {
    private static final int MAX_BYTES = 16 * 1024;
    private static final String BODY = "cabinet.body";

    private final Duration within;

    RequestBodies(Duration within) {
        this.within = within;
    }

    /** The only way for a route to get at a body. Throws a {@link Problem} if it is too large. */
    public static byte[] of(Context request) {
        byte[] body = Objects.requireNonNullElse(request.attribute(BODY), new byte[0]);
        if (Math.max(body.length, request.req().getContentLengthLong()) > MAX_BYTES) {
            throw new Problem(HttpStatus.CONTENT_TOO_LARGE, "the body is over " + MAX_BYTES + " bytes");
        }
        return body;
    }

    /** Reads a request's body, or throws a {@link Problem} that says what is wrong with it. */
    public static <T> T json(Context request, Class<T> type) {
        try {
            T value = Json.MAPPER.readValue(of(request), type);
            if (value == null) throw Problem.badRequest("the body must be a JSON object");
            return value;
        } catch (JsonMappingException e) {
            if (e.getPath().isEmpty()) throw Problem.badRequest("the body must be one JSON object");
            throw Problem.badRequest(
                    "\"" + e.getPath().get(0).getFieldName() + "\" has the wrong type or is not valid JSON");
        } catch (JsonProcessingException e) {
            throw Problem.badRequest("the body is not valid JSON" + placeOf(e));
        } catch (IOException e) {
            throw Problem.badRequest("the body could not be read as JSON text");
        }
    }

    private static String placeOf(JsonProcessingException e) {
        JsonLocation at = e.getLocation();
        return at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) throws Exception {
        boolean hasBody = request.getLength() > 0 || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
        if (!hasBody || request.getLength() > MAX_BYTES || Uploads.isForm(request)) {
            return super.handle(request, response, done);
        }
        new Reader(request, response, done).run();
        return true;
    }

    /** Runs whenever more of one body has come. */
    private final class Reader implements Runnable {
        private final Request request;
        private final Response response;
        private final Callback done;
        private final TimedBody source;
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();

        Reader(Request request, Response response, Callback done) {
            this.request = request;
            this.response = response;
            this.done = done;
            this.source = new TimedBody(request, within);
        }

        @Override
        public void run() {
            for (Content.Chunk chunk = source.read(); chunk != null; chunk = source.read()) {
                if (Content.Chunk.isFailure(chunk)) {
                    refuse(chunk.getFailure());
                    return;
                }
                body.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
                chunk.release();
                if (chunk.isLast() || body.size() > MAX_BYTES) {
                    passOn();
                    return;
                }
            }
            source.demand(this);
        }

        private void refuse(Throwable cause) {
            response.getHeaders().put(HttpHeader.CONNECTION, "close");
            (cause instanceof TimeoutException
                            ? TimedBody.tooSlow()
                            : Problem.badRequest("the body is cut short or malformed"))
                    .send(response, done);
        }

        private void passOn() {
            request.setAttribute(BODY, body.toByteArray());
            try {
                if (!getHandler().handle(request, response, done)) {
                    Response.writeError(request, response, done, HttpStatus.NOT_FOUND.getCode());
                }
            } catch (Exception e) {
                done.failed(e);
            }
        }
    }
}
