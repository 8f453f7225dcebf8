package cabinet.server.history;

import cabinet.server.json.Json;
import cabinet.server.match.Fault;
import cabinet.server.seat.MatchTag;
import cabinet.server.storage.Database;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The history's tables. Any thread that is never interrupted may call. */
public final class MatchRows {
    /** A match that has a journal is resumed, or else recorded, by whoever takes that up. */
    private static final String WITHOUT_JOURNAL =
            " AND NOT EXISTS (SELECT 1 FROM journal j WHERE j.match_id = match_history.match_id)";

    private final Jdbi jdbi;
    private final ResultListener listener;

    public MatchRows(Database database) {
        this(database, ResultListener.NONE);
    }

    MatchRows(Database database, ResultListener listener) {
        this.jdbi = database.jdbi();
        this.listener = listener;
    }

    /**
     * Records the matches that a host left without a result or a journal as interrupted. Only for one that surely runs them no more.
     */
    public void interruptUnfinished(String node) {
        interruptUnfinished(node, matchId -> true);
    }

    void interruptUnfinished(String node, Predicate<String> hasNoResultElsewhere) {
        for (String matchId : unfinished("match_id", " AND node = ?", node)) {
            if (hasNoResultElsewhere.test(matchId))
                amend(matchId, match -> !match.hasResult(), MatchRecord::cutOffWithoutJournal);
        }
    }

    public List<String> nodesWithUnfinished() {
        return unfinished("DISTINCT node", "");
    }

    public List<String> nodesWithRunning() {
        return texts(
                "SELECT DISTINCT node FROM match_history WHERE outcome = 'running' AND node <> ''" + WITHOUT_JOURNAL);
    }

    public void presumeInterrupted(String node) {
        for (String matchId : texts(
                "SELECT match_id FROM match_history WHERE outcome = 'running' AND node = ?" + WITHOUT_JOURNAL, node)) {
            amend(matchId, match -> match.outcome() == null, MatchRecord::presumedCutOff);
        }
    }

    /**
     * Takes back what another host has guessed of matches that run on this one. Returns those for which it is too late,
     * since they have been given a result.
     */
    public List<String> keepRunning(List<String> matchIds) {
        if (matchIds.isEmpty()) return List.of();
        List<String> marked = jdbi.withHandle(sql -> sql.createQuery(
                        "SELECT match_id FROM match_history WHERE outcome <> 'running' AND match_id IN (<ids>)")
                .bindList("ids", matchIds)
                .mapTo(String.class)
                .list());
        for (String matchId : marked) amend(matchId, MatchRecord::presumed, MatchRecord::stillRunning);
        return marked.stream()
                .filter(matchId -> find(matchId).filter(MatchRecord::hasResult).isPresent())
                .toList();
    }

    void cutOff(String matchId, Outcome outcome, Fault cause) {
        amend(matchId, match -> !match.hasResult(), match -> match.cutOff(outcome, cause));
    }

    boolean hasJournal(String matchId) {
        return !texts("SELECT match_id FROM journal WHERE match_id = ?", matchId)
                .isEmpty();
    }

    boolean hasErasures(String matchId) {
        return !jdbi.withHandle(sql -> erased(sql, matchId)).isEmpty();
    }

    List<String> tagged(MatchTag tag) {
        return texts("SELECT match_id FROM match_history WHERE match_id BETWEEN ? AND ?", tag.firstId(), tag.lastId());
    }

    void save(MatchRecord match) {
        jdbi.useTransaction(sql -> save(sql, match));
    }

    /** Saving a record twice, or out of turn, changes nothing. */
    void save(Handle sql, MatchRecord given) {
        Optional<MatchRecord> stored = lock(sql, given.matchId());
        if (stored.isPresent() && !given.supersedes(stored.get())) return;
        MatchRecord match = ResultCredit.count(sql, given.without(erased(sql, given.matchId())));
        if (stored.isPresent()) replace(sql, stored.get(), match);
        else insert(sql, match);
        announce(sql, stored.orElse(null), match);
    }

    /** Erases whoever has this key from one match, and returns who they were. */
    List<MatchRecord.Person> erase(String matchId, String playerKey) {
        return jdbi.inTransaction(sql -> {
            MatchRecord match = lock(sql, matchId).orElseThrow();
            Set<Integer> players = match.playersWith(playerKey);
            for (int player : players) sql.execute("INSERT INTO erasure VALUES (?, ?, FALSE)", matchId, player);
            replace(sql, match, match.without(players));
            return match.peopleWith(playerKey);
        });
    }

    Optional<MatchRecord> find(String matchId) {
        return jdbi.withHandle(sql -> read(sql, "SELECT record FROM match_history WHERE match_id = ?", matchId));
    }

    List<MatchRecord> newestOfEachGameType() {
        return texts("SELECT DISTINCT game_type FROM match_history ORDER BY game_type").stream()
                .map(type -> new HistoryFilter(type, null, null, null, 0, Long.MAX_VALUE))
                .flatMap(filter -> page(filter, HistoryCursor.NEWEST, 1).stream())
                .toList();
    }

    /** Newest first. */
    List<MatchRecord> page(HistoryFilter filter, HistoryCursor after, int limit) {
        return jdbi.withHandle(sql -> page(sql, filter, after, limit));
    }

    static List<MatchRecord> page(Handle sql, HistoryFilter filter, HistoryCursor after, int limit) {
        return search(sql, filter, after, limit).stream()
                .flatMap(id -> read(sql, "SELECT record FROM match_history WHERE match_id = ?", id).stream())
                .toList();
    }

    private void amend(String matchId, Predicate<MatchRecord> when, UnaryOperator<MatchRecord> change) {
        jdbi.useTransaction(sql -> lock(sql, matchId).filter(when).ifPresent(match -> {
            MatchRecord changed = change.apply(match);
            replace(sql, match, changed);
            announce(sql, match, changed);
        }));
    }

    private void announce(Handle sql, @Nullable MatchRecord old, MatchRecord match) {
        if (match.hasResult() && (old == null || !old.hasResult() || old.outcome() != match.outcome()))
            listener.stored(sql, match.matchId());
    }

    /** Guesses are few, and are looked for only at a start, so no column says which they are. */
    private List<String> unfinished(String column, String condition, Object... values) {
        return texts(
                "SELECT " + column + " FROM match_history WHERE outcome IN ('running', 'interrupted')" + condition
                        + WITHOUT_JOURNAL + " AND (outcome = 'running' OR record LIKE '%\"presumed\":true%')",
                values);
    }

    private List<String> texts(String query, Object... values) {
        return jdbi.withHandle(
                sql -> sql.select(query, values).mapTo(String.class).list());
    }

    private static List<String> search(Handle sql, HistoryFilter filter, HistoryCursor after, int limit) {
        // The likeliest to be rare comes first, and picks the index.
        Map<String, Object> equal = new LinkedHashMap<>();
        if (filter.playerKey() != null) equal.put("player_key", filter.playerKey());
        if (filter.state() != null) equal.put("outcome", filter.state());
        if (filter.version() != null) equal.put("version", filter.version());
        if (filter.gameType() != null) equal.put("game_type", filter.gameType());
        String table = filter.playerKey() == null ? "match_history" : "match_player";
        String conditions = equal.keySet().stream()
                .map(column -> " AND " + column + " = :" + column)
                .collect(Collectors.joining());
        // H2 reads an index in order only if the ordering names its first column too.
        String lead = equal.keySet().stream()
                .findFirst()
                .map(column -> column + " DESC, ")
                .orElse("");
        return sql.createQuery("SELECT match_id FROM " + table
                        + " WHERE started_millis >= :from AND started_millis <= :latest"
                        + " AND (started_millis < :afterMillis OR match_id < :afterId)"
                        + (filter.state() == null ? " AND outcome <> 'running'" : "")
                        + conditions
                        + " ORDER BY " + lead + "started_millis DESC, match_id DESC FETCH FIRST " + limit
                        + " ROWS ONLY")
                .bindMap(equal)
                .bind("from", filter.fromMillis())
                .bind("latest", Math.min(after.startedMillis(), filter.untilMillis() - 1))
                .bind("afterMillis", after.startedMillis())
                .bind("afterId", after.matchId())
                .mapTo(String.class)
                .list();
    }

    static void insert(Handle sql, MatchRecord match) {
        sql.execute(
                "INSERT INTO match_history VALUES (?, ?, ?, ?, ?, ?, ?)",
                match.matchId(),
                match.node(),
                match.startedAt().toEpochMilli(),
                match.gameType(),
                match.version(),
                match.state(),
                Json.write(match));
        index(sql, match);
    }

    private static void replace(Handle sql, MatchRecord old, MatchRecord match) {
        sql.execute(
                "UPDATE match_history SET node = ?, outcome = ?, record = ? WHERE match_id = ?",
                match.node(),
                match.state(),
                Json.write(match),
                match.matchId());
        try (PreparedBatch batch = sql.prepareBatch(
                "DELETE FROM match_player WHERE player_key = ? AND started_millis = ? AND match_id = ?")) {
            for (String key : old.playerKeys()) batch.add(key, old.startedAt().toEpochMilli(), old.matchId());
            batch.execute();
        }
        index(sql, match);
    }

    private static void index(Handle sql, MatchRecord match) {
        try (PreparedBatch batch = sql.prepareBatch("INSERT INTO match_player VALUES (?, ?, ?, ?, ?, ?)")) {
            long started = match.startedAt().toEpochMilli();
            for (String key : match.playerKeys()) {
                batch.add(key, started, match.matchId(), match.gameType(), match.version(), match.state());
            }
            batch.execute();
        }
    }

    private static Set<Integer> erased(Handle sql, String matchId) {
        return sql.select("SELECT player FROM erasure WHERE match_id = ?", matchId)
                .mapTo(Integer.class)
                .set();
    }

    private static Optional<MatchRecord> lock(Handle sql, String matchId) {
        return read(sql, "SELECT record FROM match_history WHERE match_id = ? FOR UPDATE", matchId);
    }

    private static Optional<MatchRecord> read(Handle sql, String query, String matchId) {
        Optional<String> json = sql.select(query, matchId).mapTo(String.class).findOne();
        try {
            return json.isEmpty() ? Optional.empty() : Optional.of(MatchRecord.parse(json.get()));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
