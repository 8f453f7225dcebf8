package cabinet.server.web;

import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.MimeTypes;

/** Serves the lobby, the sandboxed frame and the SDK. */
public record Pages(OwnFiles files) implements Routes {
    private static final Map<String, String> LIBRARIES = Map.of(
            "preact",
            "META-INF/resources/webjars/preact/10.28.0/",
            "uplot",
            "META-INF/resources/webjars/uplot/1.6.30/");

    public static String contentType(String path) {
        return Objects.requireNonNullElse(MimeTypes.DEFAULTS.getMimeByExtension(path), "application/octet-stream");
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/", request -> serve("web/index.html", request));
        routes.get(
                "/frame.html",
                request -> serve("web/frame.html", request.header("Content-Security-Policy", "sandbox allow-scripts")));
        for (String folder : List.of("sdk", "lobby", "ui")) mount(folder, "web/" + folder + "/", routes);
        LIBRARIES.forEach((name, folder) -> mount("lib/" + name, folder, routes));
    }

    private void mount(String url, String folder, RoutesConfig routes) {
        routes.get(
                "/" + url + "/<path>",
                request ->
                        serve(folder + request.pathParam("path"), request.header("Access-Control-Allow-Origin", "*")));
    }

    private void serve(String path, Context request) {
        if (path.contains("..")) throw Problem.notFound("there is no such file");
        request.result(files.read(path).orElseThrow(() -> Problem.notFound("there is no such file")))
                .contentType(contentType(path))
                .header("Cache-Control", "no-cache");
    }
}
