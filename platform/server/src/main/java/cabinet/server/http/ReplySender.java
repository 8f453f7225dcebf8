package cabinet.server.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;
import org.jspecify.annotations.Nullable;

/** Sends what a route answered, and holds no thread while the client is slow to take it. Javalin would hold one. */
final class ReplySender {
    private static final int BUFFER_BYTES = 16 * 1024;

    /** Less than this fits in one packet as it is. */
    private static final int GZIP_FROM_BYTES = 1500;

    private static final int GZIP_UP_TO_BYTES = 16 << 20;
    private static final int LINGER_MILLIS = 1000;
    private static final Pattern COMPRESSED_TYPE = Pattern.compile("image/(?!svg)|audio/|video/|zip|woff");

    /** By ETag. A file's readers share one copy, where compressing on the way would take 300 kB for each of them. */
    private final Cache<String, byte[]> gzippedFiles =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    /** Must be the last handler of every request. */
    void send(Context request) throws IOException {
        Optional<ReplyBody> answered = takeBody(request);
        if (answered.isEmpty() || request.res().isCommitted()) return;
        ServletContextRequest core = ServletContextRequest.getServletContextRequest(request.req());
        // Below the servlet, whose stream blocks.
        Response response = core.getServletContextResponse().getWrapped();
        HttpFields.Mutable headers = response.getHeaders();
        boolean headersOnly = request.method().equals(HandlerType.HEAD) || request.status() == HttpStatus.NOT_MODIFIED;

        ReplyBody body = answered.get();
        if (isWorthCompressing(body, response)) {
            headers.ensureField(new HttpField(HttpHeader.VARY, HttpHeader.ACCEPT_ENCODING.asString()));
            if (core.getHeaders().getQualityCSV(HttpHeader.ACCEPT_ENCODING).contains("gzip")) {
                String tag = headers.get(HttpHeader.ETAG);
                body = headersOnly ? ReplyBody.omitted(ReplyBody.UNKNOWN) : gzipped(body, tag);
                headers.put(HttpHeader.CONTENT_ENCODING, "gzip");
                // Weak, so that a download of these bytes is never resumed with a range of the plain ones.
                if (tag != null) headers.put(HttpHeader.ETAG, "W/" + tag);
            }
        }
        InputStream content =
                headersOnly ? InputStream.nullInputStream() : body.content().get();
        if (body.length() != ReplyBody.UNKNOWN) headers.put(HttpHeader.CONTENT_LENGTH, body.length());
        // Jetty cuts a connection whose request was not read to its end, and the client must know not to use it again.
        boolean unread = !core.consumeAvailable();
        if (unread) headers.put(HttpHeader.CONNECTION, "close");

        request.future(() -> {
            CompletableFuture<Void> over = new CompletableFuture<>();
            // After a failure the body is short of its stated length, for which Jetty breaks the connection.
            Callback sent = Callback.from(InvocationType.BLOCKING, () -> over.complete(null));
            var buffers = new ByteBufferPool.Sized(core.getComponents().getByteBufferPool(), false, BUFFER_BYTES);
            // Not as the last write, or Jetty would state an unknown length as 0.
            if (headersOnly) response.write(false, BufferUtil.EMPTY_BUFFER, sent);
            else Content.copy(Content.Source.from(buffers, content), response, sent);
            return unread ? over.thenRunAsync(() -> {}, lingering(core)) : over;
        });
    }

    /** Cut at once, a client that is still sending would get a broken pipe in place of the reply. */
    private static Executor lingering(Request request) {
        return CompletableFuture.delayedExecutor(
                LINGER_MILLIS, TimeUnit.MILLISECONDS, request.getComponents().getExecutor());
    }

    /** A result comes first, since that is what an error leaves. */
    private static Optional<ReplyBody> takeBody(Context request) throws IOException {
        InputStream result = request.resultInputStream();
        if (result == null) return ReplyBody.attachedTo(request);
        ReplyBody body = ReplyBody.of(result.readAllBytes());
        request.result(InputStream.nullInputStream());
        return Optional.of(body);
    }

    private static boolean isWorthCompressing(ReplyBody body, Response response) {
        String type = Objects.toString(response.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
        return body.length() >= GZIP_FROM_BYTES
                && body.length() <= GZIP_UP_TO_BYTES
                && response.getStatus() != HttpStatus.PARTIAL_CONTENT.getCode()
                && !response.getHeaders().contains("Content-Disposition")
                && !COMPRESSED_TYPE.matcher(type).find();
    }

    private ReplyBody gzipped(ReplyBody body, @Nullable String tag) {
        return ReplyBody.of(tag == null ? gzip(body) : gzippedFiles.get(tag, missing -> gzip(body)));
    }

    private static byte[] gzip(ReplyBody body) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = body.content().get();
                OutputStream out = new GZIPOutputStream(bytes)) {
            in.transferTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
