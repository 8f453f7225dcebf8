package cabinet.server.console;

import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Whether a load balancer, or another node, should send players here.
 *
 * @param checks each says what is wrong, if anything, in words that anyone may read; none may block
 */
public record Health(List<Supplier<Optional<String>>> checks) implements Routes {
    /** The first thing that is wrong. */
    public Optional<String> trouble() {
        return checks.stream().flatMap(check -> check.get().stream()).findFirst();
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/healthz", request -> {
            Optional<String> trouble = trouble();
            if (trouble.isPresent()) throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, trouble.get());
            request.result("ok\n");
        });
    }
}
