package cabinet.server.routes;

import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpStatus;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Tells a load balancer whether to send players here.
 *
 * @param trouble says what is wrong, if anything, in words that anyone may read; it must not block
 */
public record HealthRoutes(Supplier<Optional<String>> trouble) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/healthz", request -> {
            Optional<String> wrong = trouble.get();
            if (wrong.isPresent()) throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, wrong.get());
            request.result("ok\n");
        });
    }
}
