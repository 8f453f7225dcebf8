package cabinet.server.http;

import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * A request's body that fails with a {@link TimeoutException} when its time is up. It needs no timer: a client either
 * sends more, which is then read, or meets Jetty's idle timeout.
 */
final class TimedBody implements Content.Source {
    private final Request request;
    private final Duration within;

    TimedBody(Request request, Duration within) {
        this.request = request;
        this.within = within;
    }

    static Problem tooSlow() {
        return new Problem(HttpStatus.REQUEST_TIMEOUT, "the body came too slowly, or stopped part of the way");
    }

    @Override
    public Content.@Nullable Chunk read() {
        boolean isLate = System.nanoTime() - request.getHeadersNanoTime() > within.toNanos();
        return isLate ? Content.Chunk.from(new TimeoutException()) : request.read();
    }

    @Override
    public void demand(Runnable whenThereIsMore) {
        request.demand(whenThereIsMore);
    }

    /** Not passed on, since Jetty would then end the request itself, while it is being answered. */
    @Override
    public void fail(Throwable cause) {}
}
