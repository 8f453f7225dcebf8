package cabinet.server.history;

import cabinet.engine.Match;
import cabinet.engine.Standing;
import cabinet.server.http.Json;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.match.Chronicle;
import cabinet.server.match.Edition;
import cabinet.server.match.MatchReport;
import cabinet.server.storage.Database;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.databind.util.RawValue;
import io.javalin.config.RoutesConfig;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Keeps each match's result in the database, written on a thread of its own. */
public final class History implements Chronicle, Routes, AutoCloseable {
    private record Result(
            String matchId,
            String gameType,
            String version,
            Outcome outcome,
            Instant startedAt,
            Instant endedAt,
            List<Standing> standings) {}

    private final Database database;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> new Thread(task, "results"));

    public History(Database database) {
        this.database = database;
    }

    @Override
    public void starting(String matchId, Edition edition, Match match) {}

    @Override
    public void started(MatchReport report) {}

    @Override
    public CompletableFuture<Void> ended(MatchReport report) {
        MatchReport.Ending ending = Objects.requireNonNull(report.ending());
        Edition edition = report.edition();
        Result result = new Result(
                report.matchId(),
                edition.gameType(),
                edition.version(),
                ending.outcome(),
                report.startedAt(),
                ending.at(),
                report.standings());
        return CompletableFuture.runAsync(
                () -> database.jdbi()
                        .useHandle(sql -> sql.execute(
                                "INSERT INTO match_history VALUES (?, ?, ?)",
                                report.matchId(),
                                ending.at(),
                                Json.write(result))),
                writer);
    }

    /** An ended match's result, ready to be sent as JSON. */
    public Optional<?> result(String matchId) {
        return database.jdbi()
                .withHandle(sql -> sql.select("SELECT result FROM match_history WHERE match_id = ?", matchId)
                        .mapTo(String.class)
                        .findOne()
                        .map(RawValue::new));
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/matches/{matchId}/result",
                request -> request.json(result(request.pathParam("matchId"))
                        .orElseThrow(() -> Problem.notFound("no match with this ID has ended"))));
    }

    @Override
    public void close() {
        writer.shutdown();
    }
}
