package cabinet.server.registry;

import cabinet.server.capacity.RateLimit;
import cabinet.server.http.Callers;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.identity.Subnet;
import cabinet.server.plugin.PluginArchive;
import cabinet.server.plugin.PluginPaths;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Takes a page's word that a view threw. Anyone may call it, and each report is a write to the database. */
public final class ViewErrorRoutes implements Routes {
    private static final int MAX_MESSAGE_CHARACTERS = 300;
    private static final String EVERYONE = "everyone";

    private record Report(
            @Nullable String message, @Nullable String file, int line) {}

    private final Registry registry;
    private final Callers callers;
    private final RateLimit eachNetwork;
    private final RateLimit allNetworks;

    public ViewErrorRoutes(Registry registry, Callers callers, LongSupplier nanos) {
        this.registry = registry;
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
        String message = oneLine(report.message == null ? "" : report.message);
        if (message.isEmpty()) throw Problem.badRequest("\"message\" must say what the view threw");
        String hash = request.pathParam("hash");
        if (registry.version(hash).isEmpty()) throw Problem.notFound("no installed version has this hash");
        registry.viewErrors.add(hash, message, placeOf(report, hash));
        request.status(HttpStatus.NO_CONTENT);
    }

    /** Only a file that the view has, so that a place is never a stranger's text. */
    private String placeOf(Report report, String hash) throws IOException {
        String file = PluginPaths.canonical(report.file == null ? "" : report.file);
        if (!file.startsWith("view/") || report.line < 1) return "";
        try (PluginArchive archive = registry.pluginFiles.open(hash)) {
            return archive.open(file).isPresent() ? file + ":" + report.line : "";
        }
    }

    /** PostgreSQL takes neither a NUL nor half a surrogate pair, and a change of direction would garble the page. */
    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069]+", " ")
                .strip()
                .codePoints()
                .limit(MAX_MESSAGE_CHARACTERS)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
