package cabinet.server.routes;

import cabinet.server.history.History;
import cabinet.server.history.HistoryExport;
import cabinet.server.history.HistoryFilter;
import cabinet.server.history.MatchRecord;
import cabinet.server.history.MatchSummary;
import cabinet.server.history.MatchVerdict;
import cabinet.server.http.Download;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.journal.JournalRow;
import cabinet.server.journal.Journals;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The admins' way into the history. */
public record HistoryRoutes(History history, Journals journals) implements Routes {
    private static final List<String> PARAMETERS =
            List.of("gameType", "version", "player", "outcome", "from", "to", "limit", "cursor");

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/admin/history",
                request -> request.json(
                        MatchSummary.list(history, filterOf(request), match -> true, request::queryParam)));
        routes.get(
                "/api/admin/played-game-types",
                request -> request.json(history.newestOfEachGameType().stream()
                        .map(match -> new PlayedGameType(match.gameType(), match.gameName()))
                        .toList()));
        routes.get("/api/admin/history.csv", request -> export(request, "csv", "text/csv", HistoryExport::csv));
        routes.get(
                "/api/admin/history.json", request -> export(request, "json", "application/json", HistoryExport::json));
        routes.get(
                "/api/admin/history/{matchId}",
                request -> request.json(history.find(request.pathParam("matchId"))
                        .map(match -> new MatchWithVerdict(
                                match,
                                MatchVerdict.of(match.standings()),
                                journals.find(match.matchId())
                                        .map(JournalRow::state)
                                        .orElse(null)))
                        .orElseThrow(() -> Problem.notFound("no match with this ID has started"))));
    }

    private record PlayedGameType(String id, String name) {}

    private record MatchWithVerdict(
            @JsonUnwrapped MatchRecord match,
            @JsonUnwrapped MatchVerdict verdict,
            JournalRow.@Nullable State journal) {}

    private interface Format {
        void write(HistoryExport export, OutputStream out) throws IOException;
    }

    /** A misspelt filter would otherwise list everything. */
    private static HistoryFilter filterOf(Context request) {
        for (String name : request.queryParamMap().keySet()) {
            if (!name.isEmpty() && !PARAMETERS.contains(name)) {
                throw Problem.badRequest("there is no filter \"" + name + "\"; use " + String.join(", ", PARAMETERS));
            }
        }
        return HistoryFilter.parse(request::queryParam);
    }

    private void export(Context request, String extension, String type, Format format) throws IOException {
        HistoryExport export = new HistoryExport(history, filterOf(request));
        Download.send(
                request, "cabinet-history." + extension, type + "; charset=utf-8", out -> format.write(export, out));
    }
}
