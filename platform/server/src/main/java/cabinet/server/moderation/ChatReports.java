package cabinet.server.moderation;

import cabinet.api.Player;
import cabinet.engine.match.Match;
import cabinet.engine.sim.Chat;
import cabinet.server.identity.NameRedactor;
import cabinet.server.json.Json;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.Seat;
import cabinet.server.storage.Database;
import java.time.Duration;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The reported lines of chat, which are all of it that the database keeps. */
public final class ChatReports {
    private static final int LINES_BEFORE = 10;
    private static final int LINES_AFTER = 5;
    private static final Duration KEPT_FOR = Duration.ofDays(30);
    private static final int MAX_REPORTS = 5_000;
    private static final int LISTED = 100;
    private static final int ANSWERED_WITHIN_SECONDS = 5;

    private final Jdbi jdbi;
    private final Matches matches;
    private final InstantSource clock;

    public ChatReports(Database database, Matches matches, InstantSource clock) {
        this.jdbi = database.jdbi();
        this.matches = matches;
        this.clock = clock;
    }

    /** The words come from the match, so nobody can make them up. A line that has been reported stays one report. */
    public void file(Seat reporter, int lineId) {
        LiveMatch match = matches.find(reporter.matchId()).orElseThrow(ChatReports::noSuchLine);
        List<Chat.Entry> seen = Optional.ofNullable(
                        answerOf(match.ask(played -> played.chat().seenBy(playerOf(reporter, played)))))
                .orElseThrow(ChatReports::noSuchLine)
                .stream()
                .filter(entry -> entry.line().from() != 0)
                .toList();
        int at = seen.stream().map(entry -> entry.line().id()).toList().indexOf(lineId);
        if (at < 0) throw noSuchLine();
        List<ChatReport.Line> lines =
                seen.subList(Math.max(0, at - LINES_BEFORE), Math.min(seen.size(), at + LINES_AFTER + 1)).stream()
                        .map(entry -> new ChatReport.Line(
                                speakerOf(entry),
                                entry.line().text(),
                                entry.line().id() == lineId))
                        .toList();
        store(new ChatReport(
                match.matchId() + "-" + lineId,
                clock.instant().truncatedTo(ChronoUnit.MILLIS),
                match.matchId(),
                match.gameVersion().info().schema().name(),
                reporter.isSpectator()
                        ? null
                        : new ChatReport.Speaker(
                                reporter.name(), reporter.guest().identity()),
                lines));
    }

    public List<ChatReport> newest() {
        jdbi.useHandle(this::trim);
        return read(LISTED);
    }

    /** Returns whether there was such a report. */
    public boolean dismiss(String id) {
        return jdbi.withHandle(sql -> sql.execute("DELETE FROM chat_report WHERE id = ?", id)) > 0;
    }

    /**
     * Takes a player's lines out of this host's matches and out of the reports.
     *
     * @param ownNames go from what a game has said
     * @param mentions go from what other people have said
     */
    void erase(String playerKey, NameRedactor ownNames, NameRedactor mentions) {
        Predicate<ChatReport.Speaker> isErased = speaker -> speaker.has(playerKey);
        Predicate<Chat.Entry> goes = entry -> {
            String text = entry.line().text();
            return isErased.test(speakerOf(entry))
                    || !(entry.line().from() == 0 ? ownNames : mentions)
                            .redact(text)
                            .equals(text);
        };
        matches.all().stream()
                .map(match -> match.ask(played -> {
                    played.chat().forget(goes);
                    return true;
                }))
                .toList()
                .forEach(ChatReports::answerOf);
        for (ChatReport report : read(MAX_REPORTS)) {
            Optional<ChatReport> left = report.without(isErased, mentions);
            if (left.isEmpty()) dismiss(report.id());
            else if (!left.get().equals(report))
                jdbi.useHandle(sql -> sql.execute(
                        "UPDATE chat_report SET report = ? WHERE id = ?", Json.write(left.get()), report.id()));
        }
    }

    /** All reports of one match come to the node that plays it. */
    private synchronized void store(ChatReport report) {
        jdbi.useHandle(sql -> {
            if (sql.select("SELECT 1 FROM chat_report WHERE id = ?", report.id())
                    .mapTo(int.class)
                    .findOne()
                    .isPresent()) return;
            sql.execute(
                    "INSERT INTO chat_report VALUES (?, ?, ?)",
                    report.id(),
                    report.at().toEpochMilli(),
                    Json.write(report));
            trim(sql);
        });
    }

    private void trim(Handle sql) {
        long tooMany = sql.select("SELECT created_millis FROM chat_report ORDER BY created_millis DESC OFFSET "
                        + MAX_REPORTS + " ROWS FETCH FIRST ROW ONLY")
                .mapTo(long.class)
                .findOne()
                .orElse(0L);
        sql.execute(
                "DELETE FROM chat_report WHERE created_millis <= ?",
                Math.max(tooMany, clock.instant().minus(KEPT_FOR).toEpochMilli()));
    }

    private List<ChatReport> read(int most) {
        return jdbi.withHandle(sql -> sql.select(
                        "SELECT report FROM chat_report ORDER BY created_millis DESC FETCH FIRST " + most
                                + " ROWS ONLY")
                .mapTo(String.class)
                .map(json -> Uncheck.get(() -> Json.MAPPER.readValue(json, ChatReport.class)))
                .list());
    }

    /** No two seats of a match have one name. */
    private static @Nullable Player playerOf(Seat seat, Match match) {
        return match.world().players().stream()
                .filter(player ->
                        !seat.isSpectator() && !player.isBot() && player.name().equals(seat.name()))
                .findFirst()
                .orElse(null);
    }

    private static ChatReport.Speaker speakerOf(Chat.Entry entry) {
        return new ChatReport.Speaker(entry.line().name(), entry.identity());
    }

    /** Null from a match that has closed or is stuck. */
    private static <T> @Nullable T answerOf(CompletableFuture<T> question) {
        return question.exceptionally(failure -> null)
                .completeOnTimeout(null, ANSWERED_WITHIN_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private static RequestRefusal noSuchLine() {
        return RequestRefusal.notFound("no player has said this line to you lately");
    }
}
