package cabinet.server.history;

import cabinet.server.http.Download;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;

/** The admins' way into the history. */
public record HistoryRoutes(History history) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/admin/history",
                request -> request.json(Summary.list(history, Filter.parse(request::queryParam), request)));
        routes.get("/api/admin/history.csv", request -> export(request, "csv", "text/csv", Export::csv));
        routes.get("/api/admin/history.json", request -> export(request, "json", "application/json", Export::json));
        routes.get(
                "/api/admin/history/{matchId}",
                request -> request.json(history.find(request.pathParam("matchId"))
                        .orElseThrow(() -> Problem.notFound("no match with this ID has started"))));
    }

    private interface Format {
        void write(Export export, OutputStream out) throws IOException;
    }

    private void export(Context request, String extension, String type, Format format) throws IOException {
        Export export = new Export(history, Filter.parse(request::queryParam));
        Download.send(
                request, "cabinet-history." + extension, type + "; charset=utf-8", out -> format.write(export, out));
    }
}
