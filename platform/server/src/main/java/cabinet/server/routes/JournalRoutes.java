package cabinet.server.routes;

import cabinet.server.admin.AuditLog;
import cabinet.server.http.Download;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.journal.Journals;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;

/** Hands admins a match's journal, which holds its players' names and all that the game hides from them. */
public record JournalRoutes(Journals journals, RequestAudit audit) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/api/admin/journals", request -> request.json(journals.usage()));
        routes.get("/api/admin/history/{matchId}/journal", this::download);
    }

    private void download(Context request) throws IOException {
        journals.flush();
        String matchId = journals.find(request.pathParam("matchId"))
                .orElseThrow(() -> Problem.notFound(
                        "this match has no journal; only one that runs, sleeps or has crashed lately does"))
                .matchId();
        Download.send(request, matchId + ".journal", "application/octet-stream", out -> {
            audit.record(request, "Downloaded a match's journal", new AuditLog.Subject(null, null, matchId));
            journals.copy(matchId, out);
        });
    }
}
