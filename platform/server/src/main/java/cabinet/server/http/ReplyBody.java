package cabinet.server.http;

import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.IO;

/**
 * A reply's body that is read only as fast as the client takes it, and for HEAD not at all.
 *
 * @param content opened after the route has returned; reading it must not wait for anything but a disk
 */
public record ReplyBody(long length, IOSupplier<InputStream> content) {
    /** Only a body that is omitted may have this length. */
    public static final long UNKNOWN = -1;

    private static final String ATTRIBUTE = "cabinet.reply";

    public static ReplyBody of(byte[] bytes) {
        return new ReplyBody(bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    /** Stands for the body that an answer to HEAD, or a 304, leaves out. */
    public static ReplyBody omitted(long length) {
        return new ReplyBody(length, InputStream::nullInputStream);
    }

    /** Closes what a body is read from when the request is over, however it ends. */
    public static void closeAfter(Context request, Closeable source) {
        Request.addCompletionListener(
                ServletContextRequest.getServletContextRequest(request.req()), failure -> IO.close(source));
    }

    public void attachTo(Context request) {
        request.attribute(ATTRIBUTE, this);
    }

    static Optional<ReplyBody> attachedTo(Context request) {
        return Optional.ofNullable(request.attribute(ATTRIBUTE));
    }
}
