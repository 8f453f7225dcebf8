package cabinet.server.http;

import io.javalin.config.Key;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EofException;

/**
 * Streams a file that is made as it is sent, and is too large to be made first. That holds a thread for as long as the
 * client takes, so it is only for admins, and only a few go at once.
 */
public final class Download {
    static final int AT_ONCE = 8;
    static final Key<Semaphore> PLACES = new Key<>("downloadPlaces");

    /** Writes the file, and leaves the stream open. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Download() {}

    /** The headers that have a browser save the reply. */
    public static void describe(Context request, String name, String type) {
        request.contentType(type)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .header("Cache-Control", "no-store");
    }

    /** For HEAD the content is not asked for. */
    public static void send(Context request, String name, String type, Content content) throws IOException {
        Semaphore places = request.appData(PLACES);
        if (!places.tryAcquire()) {
            request.header("Retry-After", "2");
            throw new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    AT_ONCE + " backups and exports are being sent already; try again shortly");
        }
        try {
            describe(request, name, type);
            if (request.method().equals(HandlerType.HEAD))
                ReplyBody.omitted(ReplyBody.UNKNOWN).attachTo(request);
            else write(request, content);
        } finally {
            places.release();
        }
    }

    /** A failure part of the way breaks the connection, so that half a file is never taken for the whole. */
    private static void write(Context request, Content content) throws IOException {
        try {
            content.writeTo(request.res().getOutputStream());
        } catch (EofException clientLeft) {
            // Nobody is there to be told.
        } catch (IOException | RuntimeException e) {
            if (request.res().isCommitted()) {
                ServletContextRequest.getServletContextRequest(request.req())
                        .getServletChannel()
                        .abort(e);
            } else {
                request.res().resetBuffer();
                request.res().setHeader("Content-Disposition", null);
            }
            throw e;
        }
    }
}
