package cabinet.server.routes;

import cabinet.server.http.FileReply;
import cabinet.server.http.Routes;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.npm.ClientTarball;
import cabinet.server.npm.GameTypings;
import cabinet.server.storage.JarResources;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Header;
import org.apache.commons.lang3.concurrent.LazyInitializer;

/** Serves the client package for {@code npm install}, and each game's types for it. */
public final class ClientRoutes implements Routes {
    private final LazyInitializer<byte[]> tarball;
    private final Matchmaker matchmaker;

    public ClientRoutes(JarResources files, Matchmaker matchmaker) {
        this.tarball = LazyInitializer.<byte[]>builder()
                .setInitializer(() -> ClientTarball.pack(files))
                .get();
        this.matchmaker = matchmaker;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/client/cabinet-client.tgz",
                request -> FileReply.send(
                        request.contentType("application/gzip").header(Header.CACHE_CONTROL, "no-cache"),
                        tarball.get()));
        routes.get(
                "/api/game-types/{id}/types.d.ts",
                request -> request.contentType("text/plain; charset=utf-8")
                        .result(GameTypings.of(matchmaker
                                .gameVersion(request.pathParam("id"))
                                .info()
                                .schema())));
    }
}
