package cabinet.server.routes;

import cabinet.server.backup.Backup;
import cabinet.server.history.History;
import cabinet.server.http.Download;
import cabinet.server.http.Routes;
import cabinet.server.journal.Journals;
import cabinet.server.replay.Replays;
import cabinet.server.saves.Saves;
import io.javalin.config.RoutesConfig;

/** Hands an admin a backup that holds every result a player has been shown. */
public record BackupRoutes(
        Backup backup, History history, Replays replays, Journals journals, Saves saves, RequestAudit audit)
        implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/admin/backup",
                request -> Download.send(request, "cabinet-backup.zip", "application/zip", out -> {
                    audit.record(request, "Took a backup");
                    history.flush();
                    replays.flush();
                    journals.flush();
                    saves.flush();
                    backup.writeTo(out);
                }));
    }
}
