package cabinet.server.console;

import cabinet.server.admin.AuditLog;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.history.History;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerKeys;
import cabinet.server.match.MatchReport;
import cabinet.server.match.Matches;
import cabinet.server.replay.Replays;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Erases a player from the history and the replays.
 *
 * @param texts each strikes names from other text that is stored
 */
public record ErasureRoutes(
        History history,
        Replays replays,
        Matches matches,
        RecordedNames subjects,
        List<Consumer<NameRedactor>> texts,
        AuditLog audit,
        RequestRouter router)
        implements Routes {
    /** The player is a name or an identity. It comes in the body, since the audit log keeps the path. */
    private record Order(@Nullable String player) {}

    private record Erased(int matches) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/admin/erasures", router.mayWait(this::erase));
    }

    private void erase(Context request) throws IOException {
        String player = RequestBodies.json(request, Order.class).player;
        if (player == null || player.isBlank()) throw Problem.badRequest("\"player\" must be a name or an identity");
        List<MatchReport> running =
                matches.all().stream().flatMap(match -> match.report().stream()).toList();
        History.Erased here = history.erase(PlayerKeys.parse(player), running);
        Set<String> names = new HashSet<>(here.names());
        // The name as typed too, since the records may have lost it at an earlier erasure.
        if (!PlayerKeys.isIdentity(player)) names.add(player.strip());
        subjects.erase(player);
        texts.forEach(text -> text.accept(new NameRedactor(names)));

        replays.tidySoon();
        // Each node has running matches and a spool of its own.
        var answers = router.askEveryNode(request, Erased.class, new Erased(here.matches()));
        if (!answers.complete()) {
            throw new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "a node did not answer, and its running matches may still have the name; erase again");
        }
        int erased = answers.all().stream().mapToInt(Erased::matches).sum();
        audit.record(request, "Erased a player from " + erased + (erased == 1 ? " match" : " matches"));
        request.json(new Erased(erased));
    }
}
