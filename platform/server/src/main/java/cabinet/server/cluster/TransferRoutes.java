package cabinet.server.cluster;

import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Takes in what another node {@linkplain Cluster#transfer transfers} to this one, or asks it to do. */
final class TransferRoutes implements Routes {
    private final Map<String, Handler> byPath = new LinkedHashMap<>();

    static String pathOf(String name) {
        return "/api/nodes/" + name;
    }

    <T> void accept(String name, Class<T> type, Consumer<T> adopt) {
        serve(name, (request, from) -> {
            adopt.accept(RequestBodies.json(request, type));
            request.status(HttpStatus.NO_CONTENT);
        });
    }

    void serve(String name, BiConsumer<Context, Forwarding> route) {
        byPath.put(
                pathOf(name),
                request -> route.accept(
                        request,
                        Forwarding.of(request)
                                .orElseThrow(
                                        () -> new Problem(HttpStatus.UNAUTHORIZED, "only another node may ask this"))));
    }

    @Override
    public void addTo(RoutesConfig routes) {
        byPath.forEach(routes::post);
    }
}
