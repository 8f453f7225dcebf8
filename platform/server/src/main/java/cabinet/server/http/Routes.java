package cabinet.server.http;

import io.javalin.config.RoutesConfig;

/** A part of the host that answers HTTP. */
@FunctionalInterface
public interface Routes {
    void addTo(RoutesConfig routes);
}
