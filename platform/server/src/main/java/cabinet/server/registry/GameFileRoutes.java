package cabinet.server.registry;

import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.web.Pages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Serves each version's schemas and browser files by its hash, as content that gets nothing of the host's origin. */
public record GameFileRoutes(Registry registry) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/admin/plugins", request -> {
            var file = request.uploadedFile("file");
            if (file == null) throw Problem.badRequest("send the plugin as the multipart field file");
            registry.install(file.content().readAllBytes());
            request.status(201).json(java.util.Map.of());
        });
        routes.get(
                "/games/{hash}/schema/{file}",
                request -> serve(
                        request,
                        registry.editions().stream()
                                .filter(edition -> edition.hash().equals(request.pathParam("hash")))
                                .filter(edition -> request.pathParam("file").equals(edition.gameType() + ".json"))
                                .findFirst()
                                .map(edition -> edition.info().schema().toJson().getBytes(StandardCharsets.UTF_8))));
        routes.get(
                "/games/{hash}/view/<path>",
                request -> serve(
                        request,
                        Optional.of(request.pathParam("path"))
                                .filter(path -> !path.contains(".."))
                                .flatMap(path -> registry.file(request.pathParam("hash"), "view/" + path))));
    }

    private static void serve(Context request, Optional<byte[]> file) {
        request.header("Content-Security-Policy", "sandbox allow-scripts").header("Access-Control-Allow-Origin", "*");
        request.result(file.orElseThrow(() -> Problem.notFound("no installed version has this file")))
                .contentType(Pages.contentType(request.path()))
                .header("Cache-Control", "public, max-age=31536000, immutable");
    }
}
