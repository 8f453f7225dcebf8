package cabinet.server.routes;

import cabinet.server.boards.Board;
import cabinet.server.boards.BoardPages;
import cabinet.server.boards.Period;
import cabinet.server.history.Leaderboards;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Objects;

/** The leaderboards of a game type. */
public record BoardRoutes(Leaderboards wins, BoardPages pages, GuestReader guests) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/game-types/{id}/leaderboard",
                request -> request.json(wins.top(
                        request.pathParam("id"), guests.identity(request).orElse(null))));
        routes.get("/api/game-types/{id}/scores", this::page);
    }

    private void page(Context request) {
        Board board = Board.withId(Objects.requireNonNullElse(request.queryParam("board"), Board.RATING.id()))
                .orElseThrow(
                        () -> Problem.badRequest("\"board\" must be the id of one of the game type's leaderboards"));
        Period period = Period.named(Objects.requireNonNullElse(request.queryParam("period"), "all"));
        request.header("Cache-Control", "private, no-cache")
                .json(pages.page(
                        request.pathParam("id"),
                        board,
                        period,
                        request.queryParam("cursor"),
                        guests.identity(request).orElse(null)));
    }
}
