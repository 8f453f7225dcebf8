package cabinet.server.history;

import cabinet.engine.match.Match;
import cabinet.engine.record.Tape;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.match.Fault;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchListener;
import cabinet.server.match.MatchReport;
import cabinet.server.seat.MatchTag;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.wire.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every match that was played, whether its record has reached the database or still waits in the spool. */
public final class History implements MatchListener, AutoCloseable {
    private static final int READ_AT_ONCE = 100;
    private static final int MAX_RUNNING_LISTED = 1_000;

    /** From how many matches someone was erased, and the names that they had in them. */
    public record Erased(int matches, Set<String> names) {}

    /** Some matches, newest first, and where the next page begins if there is one. */
    record Page(List<MatchRecord> matches, @Nullable HistoryCursor next) {}

    /**
     * A match that runs here.
     *
     * @param people the players that its record has
     * @param erased the players whose names must not reach the spool again
     */
    private record Running(AtomicReference<Set<Integer>> people, Set<Integer> erased) {}

    private final String node;
    private final MatchRows rows;
    private final Leaderboards leaderboards;
    private final ResultSpool spool;
    private final ResultWriter writer;

    private final Map<String, Running> running = new ConcurrentHashMap<>();

    /** Takes up what this folder's last run left: records to save, and matches that were cut off without a journal. */
    public History(Database database, DataFolder folder, ResultListener listener) throws IOException {
        node = folder.node();
        rows = new MatchRows(database, listener);
        leaderboards = new Leaderboards(database);
        spool = new ResultSpool(folder);
        for (Path file : spool.files()) {
            Optional<MatchRecord> left =
                    spool.read(file).filter(match -> match.outcome() == null && !rows.hasJournal(match.matchId()));
            if (left.isPresent()) spool.put(left.get().cutOffWithoutJournal());
        }
        rows.interruptUnfinished(node, matchId -> spool.result(matchId).isEmpty());
        writer = new ResultWriter(spool, rows);
    }

    @Override
    public void starting(String matchId, int epoch, GameVersion gameVersion, Match match) {}

    @Override
    public void started(MatchReport report) {
        running.put(
                report.matchId(),
                new Running(new AtomicReference<>(report.people().keySet()), ConcurrentHashMap.newKeySet()));
        var unused = write(report);
    }

    /**
     * Records a running match again if people have joined it, so that a crash does not leave them out. Never blocks.
     */
    public void noteNewcomers(MatchReport report) {
        Running match = running.get(report.matchId());
        Set<Integer> people = report.people().keySet();
        if (match == null || report.ending() != null || people.equals(match.people.getAndSet(people))) return;
        var unused = write(report);
    }

    @Override
    public CompletableFuture<Void> ended(MatchReport report) {
        return write(report).whenComplete((done, failure) -> running.remove(report.matchId()));
    }

    @Override
    public Tape.Sink stayBegan(String stayId, String matchId, int epoch, GameVersion gameVersion) {
        return (keyframe, fromTick, toTick, bytes, length) -> {};
    }

    @Override
    public CompletableFuture<Void> stayEnded(MatchReport report) {
        Running match = running.get(Objects.requireNonNull(report.stay()).matchId());
        Set<Integer> erased = match == null ? Set.of() : match.erased;
        return writer.write(report.matchId(), () -> MatchRecord.of(report, node).without(erased));
    }

    @Override
    public void setAside(String matchId, boolean caughtUp) {
        running.remove(matchId);
    }

    /** Records a match that no host plays as ended where it was, unless it has a result or never started. */
    public void cutOff(String matchId, Outcome outcome, Fault cause) throws IOException {
        flush();
        rows.cutOff(matchId, outcome, cause);
    }

    /** The match's result, once that has reached the database. */
    public Optional<MatchRecord> storedResult(String matchId) {
        return rows.find(matchId).filter(MatchRecord::hasResult);
    }

    /** The ended match that a ticket with this tag was for. */
    public Optional<MatchRecord> storedResult(MatchTag tag) {
        return rows.tagged(tag).stream()
                .flatMap(matchId -> storedResult(matchId).stream())
                .findFirst();
    }

    public boolean hasErasedPlayers(String matchId) {
        return rows.hasErasures(matchId);
    }

    public Optional<MatchRecord> find(String matchId) {
        if (!matchId.matches("[\\w-]{1,36}")) return Optional.empty();
        // The spool first: a record leaves it only once it is in the database.
        Optional<MatchRecord> start = spool.start(matchId);
        return spool.result(matchId).or(() -> rows.find(matchId)).or(() -> start);
    }

    /** A match whose result and replay may be shown. One that is played here never is, whatever the database says. */
    public Optional<MatchRecord> findEnded(String matchId) {
        boolean runsHere = running.containsKey(matchId);
        return find(matchId).filter(match -> match.hasResult() && (!runsHere || match.endedAt() != null));
    }

    public List<String> runningHere() {
        return List.copyOf(running.keySet());
    }

    /** The newest matches that this identity has played in and that have no result, on any node. */
    public List<String> runningWith(String identity) {
        HistoryFilter filter = HistoryFilter.ofPlayer(PlayerSearchTerms.ofIdentity(identity), MatchRecord.RUNNING);
        return page(filter, HistoryCursor.NEWEST, MAX_RUNNING_LISTED).matches().stream()
                .map(MatchRecord::matchId)
                .toList();
    }

    /** Every match that this identity has played in, newest first, read as they are needed. */
    public Stream<MatchRecord> allWith(String identity) {
        HistoryFilter filter = HistoryFilter.ofPlayer(PlayerSearchTerms.ofIdentity(identity), null);
        return Stream.iterate(
                        page(filter, HistoryCursor.NEWEST, READ_AT_ONCE),
                        Objects::nonNull,
                        last -> last.next() == null ? null : page(filter, last.next(), READ_AT_ONCE))
                .flatMap(page -> page.matches().stream());
    }

    /** The name that this identity gave in its newest match. */
    public Optional<String> lastNameOf(String identity) {
        String key = PlayerSearchTerms.ofIdentity(identity);
        return Stream.of(MatchRecord.RUNNING, null)
                .flatMap(state -> page(HistoryFilter.ofPlayer(key, state), HistoryCursor.NEWEST, 1).matches().stream())
                .flatMap(match -> match.peopleWith(key).stream())
                .map(MatchRecord.Person::name)
                .findFirst();
    }

    /** The newest match of each game type that was ever played here. */
    public List<MatchRecord> newestOfEachGameType() {
        return rows.newestOfEachGameType();
    }

    /** How many records wait for the database. */
    public int backlog() {
        return spool.files().size();
    }

    /** Why results cannot be made safe, if they cannot. */
    public Optional<String> trouble() {
        return writer.trouble();
    }

    /** Returns once the database holds every record so far. */
    public void flush() throws IOException {
        writer.flush();
    }

    /**
     * Erases everyone with this {@linkplain PlayerSearchTerms key} from the records and leaderboards, and notes them for the
     * replays.
     *
     * @param underWay matches that people may have joined since their start was recorded
     */
    public Erased erase(String playerKey, List<MatchReport> underWay) throws IOException {
        flush();
        Set<MatchRecord.Person> people = new HashSet<>();
        int matches = 0;
        for (MatchReport report : underWay) {
            if (eraseUnderWay(MatchRecord.of(report, node), playerKey, people)) matches++;
        }
        flush();
        matches += eraseAll(playerKey, MatchRecord.RUNNING, people) + eraseAll(playerKey, null, people);

        leaderboards.recount(
                playerKey, people.stream().map(MatchRecord.Person::key).collect(Collectors.toSet()));
        return new Erased(matches, people.stream().map(MatchRecord.Person::name).collect(Collectors.toSet()));
    }

    Page page(HistoryFilter filter, HistoryCursor after, int limit) {
        Map<HistoryCursor, MatchRecord> found = new TreeMap<>(HistoryCursor.NEWEST_FIRST);
        for (Path file : spool.files()) {
            spool.read(file)
                    .filter(match ->
                            HistoryCursor.NEWEST_FIRST.compare(after, match.position()) < 0 && filter.admits(match))
                    .ifPresent(match -> found.merge(match.position(), match, History::later));
        }
        for (MatchRecord match : rows.page(filter, after, limit + 1)) {
            found.merge(match.position(), match, History::later);
        }
        List<MatchRecord> matches = found.values().stream().limit(limit).toList();
        return new Page(matches, found.size() > limit ? matches.get(limit - 1).position() : null);
    }

    public Leaderboards leaderboards() {
        return leaderboards;
    }

    @Override
    public void close() throws InterruptedException {
        writer.close();
    }

    private CompletableFuture<Void> write(MatchReport report) {
        Running match = running.get(report.matchId());
        Set<Integer> erased = match == null ? Set.of() : match.erased;
        return writer.write(report.matchId(), () -> MatchRecord.of(report, node).without(erased));
    }

    private boolean eraseUnderWay(MatchRecord record, String playerKey, Set<MatchRecord.Person> erased) {
        Set<Integer> players = record.playersWith(playerKey);
        if (players.isEmpty()) return false;
        rows.save(record);
        List<MatchRecord.Person> found = rows.erase(record.matchId(), playerKey);
        erased.addAll(found);
        Running match = running.get(record.matchId());
        if (match != null) match.erased.addAll(players);
        return !found.isEmpty();
    }

    private int eraseAll(String playerKey, @Nullable String state, Set<MatchRecord.Person> erased) {
        int count = 0;
        while (true) {
            List<MatchRecord> some =
                    rows.page(HistoryFilter.ofPlayer(playerKey, state), HistoryCursor.NEWEST, READ_AT_ONCE);
            if (some.isEmpty()) return count;
            for (MatchRecord match : some) erased.addAll(rows.erase(match.matchId(), playerKey));
            count += some.size();
        }
    }

    private static MatchRecord later(MatchRecord one, MatchRecord other) {
        return other.supersedes(one) ? other : one;
    }
}
