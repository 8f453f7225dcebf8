package cabinet.server.http;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EofException;

/** Streams a file of unknown length. */
public final class Download {
    /** Writes the file, and leaves the stream open. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Download() {}

    /** A failure part of the way breaks the connection, so that half a file is never taken for the whole. */
    public static void send(Context request, String name, String type, Content content) throws IOException {
        request.contentType(type)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .header("Cache-Control", "no-store");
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
