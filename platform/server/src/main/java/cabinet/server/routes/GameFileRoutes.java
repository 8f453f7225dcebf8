package cabinet.server.routes;

import cabinet.engine.PluginPaths;
import cabinet.server.http.FileReply;
import cabinet.server.http.Problem;
import cabinet.server.http.ReplyBody;
import cabinet.server.http.Routes;
import cabinet.server.plugin.MediaTypes;
import cabinet.server.plugin.PluginArchive;
import cabinet.server.registry.GameFiles;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.codec.digest.DigestUtils;

/** Serves each version's schemas and browser files by its hash, as content that gets nothing of the host's origin. */
public record GameFileRoutes(GameFiles files) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/games/{hash}/schema/{gameType}.json", this::serveSchema);
        routes.get("/games/{hash}/view/<path>", this::serveView);
    }

    private void serveSchema(Context request) {
        confine(request);
        String schema = files.schema(request.pathParam("hash"), request.pathParam("gameType"))
                .orElseThrow(GameFileRoutes::missing);
        FileReply.send(forGood(request, "schema.json"), schema.getBytes(StandardCharsets.UTF_8));
    }

    /** No name in a clean archive has a "..", so nothing outside {@code view/} can be found. */
    private void serveView(Context request) throws IOException {
        confine(request);
        String hash = request.pathParam("hash");
        String name = PluginPaths.canonical("view/" + request.pathParam("path"));
        PluginArchive archive = files.open(hash).orElseThrow(GameFileRoutes::missing);
        ReplyBody.closeAfter(request, archive);
        // Of a zip's entry, all that is left is available.
        int length = archive.open(name).orElseThrow(GameFileRoutes::missing).available();
        ReplyBody file = new ReplyBody(length, () -> archive.open(name).orElseThrow());
        FileReply.send(forGood(request, name), DigestUtils.sha256Hex(hash + name), file);
    }

    /** A view can send its frame to a page of its own, which must then be no freer than the frame. */
    private static void confine(Context request) {
        request.header("Content-Security-Policy", ContentPolicies.forView(request.host()))
                .header("Access-Control-Allow-Origin", "*");
    }

    private static Context forGood(Context request, String name) {
        return request.contentType(MediaTypes.of(name)).header("Cache-Control", "public, max-age=31536000, immutable");
    }

    private static Problem missing() {
        return Problem.notFound("no installed version has this file");
    }
}
