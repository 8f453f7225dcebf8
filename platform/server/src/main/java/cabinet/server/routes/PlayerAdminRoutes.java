package cabinet.server.routes;

import cabinet.server.admin.AuditLog;
import cabinet.server.boards.Board;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.players.Accounts;
import cabinet.server.players.PlayerRows.PlayerRow;
import cabinet.server.profile.Profiles;
import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Lets admins find a player, and see and correct what is held of them. */
public record PlayerAdminRoutes(Profiles profiles, Accounts accounts, RequestAudit audit) implements Routes {
    private static final String PLAYER = "/api/admin/profiles/{id}";
    private static final int MOST_POINTS = 100_000;

    private record Renaming(@Nullable String name) {}

    private record SavedCorrection(
            @Nullable Map<String, JsonNode> set, @Nullable List<String> remove) {}

    private record ScoreCorrection(
            @Nullable String board, @Nullable Integer value) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/api/admin/profiles", this::search);
        routes.get(PLAYER, request -> request.json(profiles.held(player(request).id())));
        routes.patch(PLAYER, correcting((player, request) -> {
            accounts.rename(player, RequestBodies.json(request, Renaming.class).name);
            return "Renamed a player";
        }));
        routes.delete(PLAYER + "/sessions", correcting((player, request) -> {
            profiles.sessions().endAllBut(player, null);
            return "Signed a player out everywhere";
        }));
        routes.patch(PLAYER + "/saved/{gameType}", correcting(this::correctSaved));
        routes.put(PLAYER + "/scores/{gameType}", correcting(this::correctScore));
        routes.delete(PLAYER + "/scores/{gameType}", correcting(this::removeScore));
        routes.post(PLAYER + "/reset", request -> {
            PlayerRow player = player(request);
            request.json(accounts.reset(player.id()));
            audit.record(request, "Reset an account", subject(player));
        });
    }

    private void search(Context request) {
        String typed = request.queryParam("search");
        if (typed == null || typed.isBlank())
            throw Problem.badRequest("\"search\" must be part of a name, or an identity");
        request.json(Map.of("items", profiles.players().search(typed)));
    }

    private String correctSaved(String player, Context request) {
        String gameType = request.pathParam("gameType");
        SavedCorrection correction = RequestBodies.json(request, SavedCorrection.class);

        if (correction.set == null && correction.remove == null)
            throw Problem.badRequest("give \"set\", \"remove\" or both");
        profiles.correctSaved(
                player,
                gameType,
                Objects.requireNonNullElse(correction.set, Map.of()),
                Objects.requireNonNullElse(correction.remove, List.of()));
        return "Corrected a player's saved data in " + gameType;
    }

    private String correctScore(String player, Context request) {
        String gameType = request.pathParam("gameType");
        ScoreCorrection correction = RequestBodies.json(request, ScoreCorrection.class);
        Board board = Board.allOf(profiles.offered(gameType)).stream()
                .filter(each -> each.id().equals(correction.board))
                .findFirst()
                .orElseThrow(
                        () -> Problem.badRequest("\"board\" must be the id of one of the game type's leaderboards"));
        Integer value = correction.value;
        if (value == null) throw Problem.badRequest("\"value\" is missing");
        if (board.equals(Board.RATING)) {
            if (value < -MOST_POINTS || value > MOST_POINTS)
                throw Problem.badRequest("a rating must be within " + MOST_POINTS + " of 0");
            profiles.ratings().correct(player, gameType, value);
        }
        profiles.scores().correct(player, gameType, board, value);
        return "Corrected a player's %s in %s".formatted(board.name(), gameType);
    }

    private String removeScore(String player, Context request) {
        String gameType = request.pathParam("gameType");
        Board board = Board.withId(String.valueOf(request.queryParam("board")))
                .orElseThrow(() -> Problem.badRequest("\"board\" must be the id of a leaderboard"));
        if (!profiles.scores().remove(player, gameType, board))
            throw Problem.notFound("the player has no line on that leaderboard");
        return "Took a player off the leaderboard %s of %s".formatted(board.name(), gameType);
    }

    /** The correction says what it did. */
    private Handler correcting(BiFunction<String, Context, String> correction) {
        return request -> {
            PlayerRow player = player(request);
            audit.record(request, correction.apply(player.id(), request), subject(player));
            request.json(profiles.held(player.id()));
        };
    }

    private PlayerRow player(Context request) {
        return profiles.players()
                .find(request.pathParam("id"))
                .orElseThrow(() -> Problem.notFound("no player has this identity"));
    }

    private static AuditLog.Subject subject(PlayerRow player) {
        return new AuditLog.Subject(player.name(), player.id(), null);
    }
}
