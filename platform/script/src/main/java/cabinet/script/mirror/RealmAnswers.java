package cabinet.script.mirror;

import cabinet.api.Entity;
import cabinet.api.Player;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engine asks about one player at a time. This asks the realm about all at once, and keeps the answer until the world changes. */
final class RealmAnswers {
    private record Sight(int delivery, int entity) {}

    private record Score(int rank, List<Integer> statistics) {}

    private final ScriptWorld world;

    /** A bit for each player who is present, in their order. */
    private final Map<Sight, int[]> seers = new HashMap<>();

    private final Map<Integer, Integer> bitOfPlayer = new HashMap<>();
    private @Nullable Set<Integer> withTheTurn;

    private final Map<Player, Score> scores = new HashMap<>();
    private List<Integer> teamScores = List.of();

    RealmAnswers(ScriptWorld world) {
        this.world = world;
    }

    void forget() {
        withTheTurn = null;
        if (seers.isEmpty()) return;
        seers.clear();
        bitOfPlayer.clear();
    }

    boolean sees(int delivery, Player player, Entity entity) {
        Sight sight = new Sight(delivery, entity.id());
        if (!seers.containsKey(sight)) {
            world.edit(ExchangeCode.ASK_SEERS, entity.id(), delivery);
            world.exchange(answer -> {
                for (int left = answer.whole(); left > 0; left--) readSeers(delivery, answer.whole(), answer);
            });
        }
        int[] bits = seers.get(sight);
        Integer bit = bitOfPlayer.get(player.id());
        return bits != null && bit != null && (bits[bit / Integer.SIZE] >>> (bit % Integer.SIZE) & 1) == 1;
    }

    void readSeers(int delivery, int entity, NumberReader in) {
        List<Player> present = world.mirror().players();
        if (bitOfPlayer.isEmpty()) {
            for (Player player : present) bitOfPlayer.put(player.id(), bitOfPlayer.size());
        }
        int[] bits = new int[(present.size() + Integer.SIZE - 1) / Integer.SIZE];
        Arrays.setAll(bits, unused -> in.whole());
        seers.put(new Sight(delivery, entity), bits);
    }

    boolean hasTurn(Player player) {
        if (withTheTurn == null) {
            world.edit(ExchangeCode.ASK_TURNS, 0, 0);
            world.exchange(answer -> withTheTurn = new HashSet<>(
                    wholes(answer.whole(0, world.mirror().players().size()), answer)));
        }
        return Objects.requireNonNull(withTheTurn).contains(player.id());
    }

    void score(List<? extends Player> competitors) {
        DeclaredParts parts = world.parts;
        scores.clear();
        NumberWriter request = world.edit(ExchangeCode.ASK_SCORES, 0, competitors.size());
        for (Player player : competitors) request.add(player.id());
        world.exchange(answer -> {
            teamScores = wholes(parts.scoresTeams ? parts.teams : 0, answer);
            for (Player player : competitors)
                scores.put(player, new Score(answer.whole(), wholes(parts.statistics, answer)));
        });
    }

    int rankOf(Player player) {
        return Objects.requireNonNull(scores.get(player)).rank;
    }

    int statistic(Player player, int index) {
        return Objects.requireNonNull(scores.get(player)).statistics.get(index);
    }

    int teamScore(int team) {
        return teamScores.get(team);
    }

    private static List<Integer> wholes(int count, NumberReader in) {
        Integer[] numbers = new Integer[count];
        Arrays.setAll(numbers, unused -> in.whole());
        return List.of(numbers);
    }
}
