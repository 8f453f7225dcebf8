package cabinet.engine.rules;

import static cabinet.engine.rules.Checks.between;
import static cabinet.engine.rules.Checks.given;
import static cabinet.engine.rules.Checks.require;

import cabinet.api.Leader;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What a game type declares of its results: who wins, what is counted, and what that counts toward. */
final class DeclaredScoring {
    private static final int MAX_STATISTICS = 32;
    private static final int MAX_LEADERBOARDS = 8;

    private final Map<String, ToIntFunction<Player>> statistics = new LinkedHashMap<>();
    final List<GameInfo.Board> leaderboards = new ArrayList<>();

    @Nullable
    Comparator<Player> ranking;

    @Nullable
    ToIntBiFunction<World, Integer> teamScore;

    int rankedPlayers;

    void addStatistic(String name, ToIntFunction<Player> value) {
        given(name, "the name of rules.statistic");
        given(value, "the value of rules.statistic");
        require(!name.isBlank() && name.length() <= 40, "the statistic \"%s\" must have 1 to 40 characters", name);
        require(statistics.putIfAbsent(name, value) == null, "the statistic name \"%s\" is taken", name);
        between(1, MAX_STATISTICS, statistics.size(), "the number of statistics");
    }

    void addLeaderboard(String statistic, Leader leader) {
        require(
                statistics.containsKey(given(statistic, "the statistic of rules.leaderboard")),
                "there is no statistic \"%s\"; those declared so far are %s",
                statistic,
                statistics.keySet());
        var board = new GameInfo.Board(statistic, given(leader, "the leader of rules.leaderboard"));
        require(!leaderboards.contains(board), "the statistic \"%s\" has that leaderboard already", statistic);
        between(1, MAX_LEADERBOARDS, leaderboards.size() + 1, "the number of leaderboards");
        leaderboards.add(board);
    }

    boolean hasWinners() {
        return ranking != null || teamScore != null;
    }

    /** Once all else has been declared. */
    void check(String id, int minPlayers, int maxPlayers, int teams) {
        require(teamScore == null || teams > 0, "\"%s\" scores teams but has none; call rules.teams(names)", id);
        if (rankedPlayers == 0) return;
        between(Math.max(2, minPlayers), maxPlayers, rankedPlayers, "ranked");
        require(hasWinners(), "\"%s\" is ranked but has no winners; call rules.ranking(bestFirst)", id);
        require(
                teams == 0 || rankedPlayers % teams == 0,
                "ranked takes a number that makes %d equal teams, not %d",
                teams,
                rankedPlayers);
    }

    Game.Scoring complete() {
        return new Game.Scoring(
                Objects.requireNonNullElse(ranking, Comparator.comparingInt(unused -> 0)),
                teamScore,
                Collections.unmodifiableMap(statistics));
    }
}
