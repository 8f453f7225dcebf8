package cabinet.server.http;

import io.javalin.config.Key;
import io.javalin.http.Context;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.ee10.servlet.ServletMultiPartFormData;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Attributes;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;

/** Receives multipart forms into files, and holds no thread while it waits. */
public final class Uploads {
    static final Key<Duration> WITHIN = new Key<>("uploadWithin");

    private Uploads() {}

    /**
     * For a handler that runs before the route, once the sender is known to be allowed. The route's {@code getPart} then
     * has its part at once, or throws what was wrong with the form. One whose stated length is too large is left unread.
     */
    public static void receive(Context request, Path folder, long maxBytes) {
        Request core = ServletContextRequest.getServletContextRequest(request.req());
        if (!isForm(core) || core.getLength() > maxBytes) return;
        MultiPartConfig config = new MultiPartConfig.Builder()
                .location(folder)
                .maxSize(maxBytes)
                .maxPartSize(maxBytes)
                .useFilesForPartsWithoutFileName(true)
                .build();
        request.future(() -> {
            CompletableFuture<MultiPartFormData.Parts> form = new CompletableFuture<>();
            // Jetty deletes the parts that it finds in a request's attributes, but cannot end one whose form has
            // failed.
            MultiPartFormData.onParts(
                    new TimedBody(core, request.appData(WITHIN)),
                    new Attributes.Mapped(),
                    request.contentType(),
                    config,
                    Promise.Invocable.from(InvocationType.BLOCKING, form::complete, form::completeExceptionally));
            return form.handle((parts, failure) -> {
                if (ExceptionUtils.indexOfType(failure, TimeoutException.class) >= 0) throw TimedBody.tooSlow();
                return failure == null
                        ? core.setAttribute(MultiPartFormData.class.getName(), parts)
                        : core.setAttribute(ServletMultiPartFormData.class.getName(), form);
            });
        });
    }

    static boolean isForm(Request request) {
        String type = request.getHeaders().get(HttpHeader.CONTENT_TYPE);
        return type != null && MimeTypes.Type.MULTIPART_FORM_DATA.is(HttpField.stripParameters(type));
    }
}
