package cabinet.engine.sim;

import cabinet.engine.Standing;
import cabinet.engine.rules.Game;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out places from a game's ranking. */
final class Standings {
    private Standings() {}

    /** A place is one more than the number of sides ahead, where teammates who are level count as one side. */
    static List<Standing> ranked(List<WorldPlayer> players, GameWorld world) {
        Game rules = world.rules;
        List<Integer> scores = teamScores(world);
        Comparator<WorldPlayer> byGame = scores.isEmpty()
                ? rules.scoring().ranking()::compare
                : Comparator.comparing((WorldPlayer player) -> scores.get(player.team()))
                        .reversed();
        Comparator<WorldPlayer> byPlace = world.isRanked()
                ? Comparator.comparing((WorldPlayer player) -> hasForfeited(player, players, rules))
                        .thenComparing(byGame)
                : byGame;
        List<WorldPlayer> order = players.stream()
                .sorted(byPlace.thenComparing(WorldPlayer::hasQuit)
                        .thenComparing(rules.scoring().ranking()))
                .toList();
        List<Standing> standings = new ArrayList<>();
        Set<Integer> levelSides = new HashSet<>();

        int place = 1;
        for (int i = 0; i < order.size(); i++) {
            WorldPlayer player = order.get(i);
            if (i > 0 && byPlace.compare(order.get(i - 1), player) != 0) {
                place += levelSides.size();
                levelSides.clear();
            }
            levelSides.add(rules.teams().isEmpty() ? player.id() : player.team());
            Map<String, Integer> statistics = new LinkedHashMap<>();
            rules.scoring().statistics().forEach((name, value) -> statistics.put(name, value.applyAsInt(player)));
            Integer score = scores.isEmpty() ? null : scores.get(player.team());
            standings.add(line(place, player, score, Collections.unmodifiableMap(statistics), rules));
        }
        return List.copyOf(standings);
    }

    /** Runs none of the game's code. */
    static List<Standing> unranked(List<WorldPlayer> players, Game rules) {
        return players.stream()
                .map(player -> line(null, player, null, Map.of(), rules))
                .toList();
    }

    /** Whether all of the player's side have quit. */
    private static boolean hasForfeited(WorldPlayer player, List<WorldPlayer> all, Game rules) {
        if (rules.teams().isEmpty()) return player.hasQuit();
        return all.stream().allMatch(other -> other.team() != player.team() || other.hasQuit());
    }

    /** By team; empty if the game keeps none. */
    private static List<Integer> teamScores(GameWorld world) {
        var score = world.rules.scoring().teamScore();
        if (score == null) return List.of();
        return IntStream.range(0, world.rules.teams().size())
                .mapToObj(team -> score.applyAsInt(world, team))
                .toList();
    }

    private static Standing line(
            @Nullable Integer place,
            WorldPlayer player,
            @Nullable Integer teamScore,
            Map<String, Integer> statistics,
            Game rules) {
        String team = rules.teams().isEmpty() ? null : rules.teams().get(player.team());

        return new Standing(
                place, player.name(), player.id(), player.isBot(), team, teamScore, player.hasQuit(), statistics);
    }
}
