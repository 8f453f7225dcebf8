package cabinet.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.http.FileReply;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.plugin.MediaTypes;
import cabinet.server.storage.JarResources;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;

/** Serves the admin pages, which hold no data. They run only the host's own scripts, and no page may frame them. */
public final class AdminPageRoutes implements Routes {
    private static final String FOLDER = "web/admin/";
    private static final String SHELL = "index.html";

    private final JarResources files;
    private final String policy;

    public AdminPageRoutes(JarResources files) {
        this.files = files;
        this.policy = ContentPolicies.forAdminPage(
                new String(files.read(FOLDER + SHELL).orElseThrow(), UTF_8));
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/admin", request -> {
            if (request.path().endsWith("/")) serve(SHELL, request);
            // Relative, so that a proxy's prefix is kept.
            else request.status(302).header("Location", "admin/");
        });
        routes.get("/admin/<path>", request -> serve(request.pathParam("path"), request));
    }

    private void serve(String path, Context request) {
        if (!path.matches("([\\w-]+/)*[\\w-]+\\.\\w+")) throw Problem.notFound("there is no such file");
        byte[] file = files.read(FOLDER + path).orElseThrow(() -> Problem.notFound("there is no such file"));
        request.contentType(MediaTypes.of(path))
                .header("Content-Security-Policy", policy)
                .header("Cache-Control", "no-cache");
        FileReply.send(request, file);
    }
}
