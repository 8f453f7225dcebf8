package cabinet.server.routes;

import cabinet.server.boards.Board;
import cabinet.server.boards.BoardPages;
import cabinet.server.boards.Period;
import cabinet.server.history.Leaderboards;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.Objects;
import java.util.function.LongSupplier;

/** The leaderboards of a game type. */
public final class BoardRoutes implements Routes {
    private final Leaderboards wins;
    private final BoardPages pages;
    private final GuestReader guests;

    /** A rank far down a large board has to be counted. */
    private final CallerLimit readings;

    public BoardRoutes(Leaderboards wins, BoardPages pages, GuestReader guests, LongSupplier nanos) {
        this.wins = wins;
        this.pages = pages;
        this.guests = guests;
        this.readings = new CallerLimit("pages of leaderboards", 300, Duration.ofMillis(250), nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/game-types/{id}/leaderboard",
                request -> request.json(wins.top(
                        request.pathParam("id"), guests.identity(request).orElse(null))));
        routes.get("/api/game-types/{id}/scores", this::page);
    }

    private void page(Context request) {
        readings.spend(guests.network(request));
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
