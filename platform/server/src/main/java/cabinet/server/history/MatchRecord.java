package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.engine.rules.GameInfo;
import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.json.Json;
import cabinet.server.match.Fault;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchReport;
import cabinet.server.ratings.Ratings;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of a match. Only admins see it whole.
 *
 * @param hash of the version's file
 * @param room the private room's code; null for a public match
 * @param endedAt null while it runs, and for good if it was cut off
 * @param outcome null while it runs
 * @param presumed whether the outcome is only another node's guess that this match's node has died
 * @param people by player ID; without bots and the erased
 * @param stakes null in a record of Cabinet 1.0.0
 * @param ratings by player ID, for those whose rating moved; null unless the database has rated it
 * @param stay null unless it is one person's stay in an endless match
 * @param endless whether it is such a match itself
 */
public record MatchRecord(
        String matchId,
        String gameType,
        String gameName,
        String version,
        String hash,
        String node,
        @Nullable String room,
        @JsonFormat(shape = JsonFormat.Shape.STRING) long seed,
        Map<String, Object> options,
        Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Outcome outcome,
        boolean presumed,
        @Nullable Fault fault,
        List<Standing> standings,
        Map<Integer, Person> people,
        @Nullable Stakes stakes,
        @Nullable Map<Integer, Ratings.Move> ratings,
        @JsonInclude(JsonInclude.Include.NON_NULL) MatchReport.@Nullable StayIn stay,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean endless) {
    static final String RUNNING = "running";

    /** What the match counts toward, if it finishes. */
    public record Stakes(boolean ranked, boolean rated, List<GameInfo.Board> leaderboards) {
        /** A game type that has ranked play is rated by that alone. */
        static Stakes of(MatchReport report) {
            GameInfo game = report.gameVersion().info();
            if (report.room() != null) return new Stakes(false, false, List.of());
            return new Stakes(
                    report.ranked(),
                    !game.alwaysDraws() && !game.isEndless() && (report.ranked() || game.rankedPlayers() == 0),
                    game.leaderboards());
        }
    }

    /** Someone who played, under the name they gave, before any number was added to it. */
    public record Person(String name, @Nullable String identity) {
        /** The identity, or the name for a client that sent none. */
        String key() {
            return identity == null ? PlayerSearchTerms.ofName(name) : PlayerSearchTerms.ofIdentity(identity);
        }
    }

    static MatchRecord of(MatchReport report, String node) {
        GameVersion gameVersion = report.gameVersion();
        MatchReport.Ending ending = report.ending();
        Map<Integer, Person> people = new TreeMap<>();
        report.people().forEach((player, guest) -> people.put(player, new Person(guest.name(), guest.identity())));
        return new MatchRecord(
                report.matchId(),
                gameVersion.gameType(),
                gameVersion.info().schema().name(),
                gameVersion.version(),
                gameVersion.hash(),
                node,
                report.room(),
                report.seed(),
                report.options(),
                report.startedAt().truncatedTo(ChronoUnit.MILLIS),
                ending == null ? null : ending.at().truncatedTo(ChronoUnit.MILLIS),
                ending == null ? null : ending.outcome(),
                false,
                ending == null ? null : ending.fault(),
                report.standings(),
                people,
                Stakes.of(report),
                null,
                report.stay(),
                gameVersion.info().isEndless() && report.stay() == null);
    }

    static MatchRecord parse(String json) throws JsonProcessingException {
        return Json.MAPPER.readValue(json, MatchRecord.class);
    }

    /** The outcome's label, or {@value #RUNNING}. */
    String state() {
        return outcome == null ? RUNNING : outcome.label();
    }

    boolean awaitsRatings() {
        return ratings == null && outcome == Outcome.FINISHED && stakes != null && stakes.rated();
    }

    HistoryCursor position() {
        return new HistoryCursor(startedAt.toEpochMilli(), matchId);
    }

    /**
     * Whether its own host has said how it ended, or has come back without it. Until then players are shown nothing.
     */
    public boolean hasResult() {
        return outcome != null && !presumed;
    }

    /** A real ending is final, and being cut off gives way only to that. A guess gives way to anything. */
    boolean supersedes(MatchRecord earlier) {
        return !earlier.hasResult() || (earlier.endedAt == null && endedAt != null);
    }

    Set<String> playerKeys() {
        Set<String> keys = new TreeSet<>();
        for (int player : people.keySet()) keys.addAll(keysOf(player));
        return keys;
    }

    public Set<Integer> playersWith(String key) {
        return people.keySet().stream()
                .filter(player -> keysOf(player).contains(key))
                .collect(Collectors.toSet());
    }

    List<Person> peopleWith(String key) {
        return playersWith(key).stream()
                .map(player -> Objects.requireNonNull(people.get(player)))
                .toList();
    }

    /** The match as it was last recorded, when it cannot go on. */
    MatchRecord cutOff(Outcome ending, Fault cause) {
        return with(ending, false, options, cause, standings, people);
    }

    /** The same when its host died and left no journal. */
    MatchRecord cutOffWithoutJournal() {
        return withOutcome(Outcome.INTERRUPTED, false);
    }

    MatchRecord presumedCutOff() {
        return withOutcome(Outcome.INTERRUPTED, true);
    }

    MatchRecord stillRunning() {
        return withOutcome(null, false);
    }

    /** The match with no trace of who these players were. */
    MatchRecord without(Set<Integer> erased) {
        if (erased.isEmpty()) return this;
        Map<Integer, Person> kept = new TreeMap<>(people);
        NameRedactor redactor = new NameRedactor(erased.stream()
                .map(kept::remove)
                .filter(Objects::nonNull)
                .map(Person::name)
                .toList());

        return with(
                outcome,
                presumed,
                redactor.redactTexts(options),
                fault == null ? null : fault.without(redactor),
                standings.stream()
                        .map(line -> erased.contains(line.player()) ? nameless(line) : line)
                        .toList(),
                kept);
    }

    /** The name as given, the name as shown, and the identity. */
    private List<String> keysOf(int player) {
        Person person = Objects.requireNonNull(people.get(player));
        List<String> keys = new ArrayList<>(List.of(person.key(), PlayerSearchTerms.ofName(person.name)));
        for (Standing line : standings) {
            if (line.player() == player) keys.add(PlayerSearchTerms.ofName(line.name()));
        }
        return keys;
    }

    private static Standing nameless(Standing line) {
        return new Standing(
                line.place(),
                NameRedactor.ERASED,
                line.player(),
                line.bot(),
                line.team(),
                line.teamScore(),
                line.dropped(),
                line.statistics());
    }

    private MatchRecord withOutcome(@Nullable Outcome newOutcome, boolean guessed) {
        return with(newOutcome, guessed, options, fault, standings, people);
    }

    private MatchRecord with(
            @Nullable Outcome newOutcome,
            boolean guessed,
            Map<String, Object> newOptions,
            @Nullable Fault newFault,
            List<Standing> newStandings,
            Map<Integer, Person> newPeople) {
        return new MatchRecord(
                matchId,
                gameType,
                gameName,
                version,
                hash,
                node,
                room,
                seed,
                newOptions,
                startedAt,
                endedAt,
                newOutcome,
                guessed,
                newFault,
                newStandings,
                newPeople,
                stakes,
                ratings,
                stay,
                endless);
    }

    MatchRecord withRatings(Map<Integer, Ratings.Move> moves) {
        return new MatchRecord(
                matchId, gameType, gameName, version, hash, node, room, seed, options, startedAt, endedAt, outcome,
                presumed, fault, standings, people, stakes, moves, stay, endless);
    }

    @JsonIgnore
    public boolean isRanked() {
        return stakes != null && stakes.ranked();
    }
}
