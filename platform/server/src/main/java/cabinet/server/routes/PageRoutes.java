package cabinet.server.routes;

import cabinet.server.http.FileReply;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.plugin.MediaTypes;
import cabinet.server.storage.JarResources;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Serves the lobby, the sandboxed frame and the SDK. */
public record PageRoutes(JarResources files, AllowedOrigins embedders) implements Routes {
    private static final String FRAME = "web/frame.html";
    private static final Map<String, String> LIBRARIES = Map.of(
            "preact",
            "META-INF/resources/webjars/preact/10.28.0/",
            "uplot",
            "META-INF/resources/webjars/uplot/1.6.30/");

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/", this::serveLobby);
        routes.get("/frame.html", request -> serve(FRAME, request));
        for (String folder : List.of("sdk", "client", "lobby", "history", "players", "ui"))
            mount(folder, "web/" + folder + "/", routes);
        LIBRARIES.forEach((name, folder) -> mount("lib/" + name, folder, routes));
    }

    /** Answers with one of the host's own files. An HTML file gets its content security policy. */
    void serve(String path, Context request) {
        if (path.contains("..")) throw Problem.notFound("there is no such file");
        byte[] file = files.read(path).orElseThrow(() -> Problem.notFound("there is no such file"));
        if (path.equals(FRAME)) {
            request.header(Header.CONTENT_SECURITY_POLICY, ContentPolicies.forFrame(request.host(), embedders));
        } else if (path.endsWith(".html")) {
            request.header(
                    Header.CONTENT_SECURITY_POLICY,
                    ContentPolicies.forPage(new String(file, StandardCharsets.UTF_8), embedders));
        }
        FileReply.send(request.contentType(MediaTypes.of(path)).header(Header.CACHE_CONTROL, "no-cache"), file);
    }

    /** The page's policy is what keeps other sites from framing it. A browser that says which one tries is shown the cause. */
    private void serveLobby(Context request) {
        String parent = Objects.toString(request.header(Header.REFERER), "").replaceFirst("(?<=[^:/])/.*", "");
        boolean refused = "iframe".equals(request.header("Sec-Fetch-Dest"))
                && !"same-origin".equals(request.header("Sec-Fetch-Site"))
                && !parent.isEmpty()
                && !embedders.has(parent);
        if (refused)
            request.status(HttpStatus.FORBIDDEN)
                    .contentType("text/plain; charset=utf-8")
                    .result(String.valueOf(AllowedOrigins.refusalOf(parent).getMessage()));
        else serve("web/index.html", request);
    }

    /** The frame's origin is opaque, so even the host's own modules are cross-origin to it. */
    private void mount(String url, String folder, RoutesConfig routes) {
        routes.get("/" + url + "/<path>", request -> {
            request.header(Header.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
            serve(folder + request.pathParam("path"), request);
        });
    }
}
