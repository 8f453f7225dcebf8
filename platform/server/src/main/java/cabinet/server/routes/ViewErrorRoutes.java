package cabinet.server.routes;

import cabinet.script.SourceMap;
import cabinet.server.capacity.RateLimit;
import cabinet.server.http.Callers;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.identity.Subnet;
import cabinet.server.registry.GameFiles;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Takes a page's word that a view threw. Anyone may call it, and each report is a write to the database. */
public final class ViewErrorRoutes implements Routes {

    private static final String EVERYONE = "everyone";

    private record Report(
            @Nullable String message, @Nullable String file, int line, int column) {}

    private final GameFiles files;
    private final Callers callers;
    private final RateLimit eachNetwork;
    private final RateLimit allNetworks;

    public ViewErrorRoutes(GameFiles files, Callers callers, LongSupplier nanos) {
        this.files = files;
        this.callers = callers;
        eachNetwork = new RateLimit(30, Duration.ofSeconds(30), nanos);
        allNetworks = new RateLimit(200, Duration.ofSeconds(2), nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/view-errors/{hash}", this::report);
    }

    private void report(Context request) throws IOException {
        if (!eachNetwork.take(Subnet.networkOf(callers.address(request))) || !allNetworks.take(EVERYONE)) {
            throw new Problem(HttpStatus.TOO_MANY_REQUESTS, "too many errors have been reported; this one is dropped");
        }
        Report report = RequestBodies.json(request, Report.class);
        files.reportViewError(
                request.pathParam("hash"),
                Objects.toString(report.message, ""),
                new SourceMap.Place(Objects.toString(report.file, ""), report.line, report.column));
        request.status(HttpStatus.NO_CONTENT);
    }
}
