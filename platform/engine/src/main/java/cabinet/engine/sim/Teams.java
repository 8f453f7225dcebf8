package cabinet.engine.sim;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Who goes on which team. A game without teams has all its players on team 0. */
final class Teams {
    private final GameWorld world;
    private final int count;

    /** Whether people have chosen their sides, which are then left as they are. */
    private boolean chosen;

    Teams(GameWorld world) {
        this.world = world;
        this.count = Math.max(1, world.rules.teams().size());
    }

    IntStream all() {
        return IntStream.range(0, count);
    }

    boolean areChosen() {
        return chosen;
    }

    int smallest() {
        return all().boxed().min(Comparator.comparingLong(this::size)).orElseThrow();
    }

    /** Before the start, any choice is granted. */
    void choose(WorldPlayer player, int team) {
        chosen = true;
        if (player.team() != team) player.setTeam(team);
    }

    /** People who leave while the match fills may all have been on one side, and a party comes to one. */
    void evenOut() {
        if (chosen) return;
        for (WorldPlayer player : world.present()) {
            int smallest = smallest();
            if (!player.placed && size(player.team()) > size(smallest) + 1) player.setTeam(smallest);
        }
    }

    boolean needMoreAgainstAParty() {
        return world.present().size() < world.rules.info().maxPlayers()
                && world.present().stream().anyMatch(player -> player.placed && size(player.team()) > size(smallest()));
    }

    /** Whether a party has nobody to play against. */
    boolean arePlacedOnOneSide() {
        return count > 1
                && world.present().stream()
                        .anyMatch(player -> player.placed
                                && size(player.team()) == world.present().size());
    }

    /** Whether one more on this team leaves the sides no less even, if a bot gives way. */
    boolean staysEven(int team, Optional<WorldPlayer> givingWay) {
        int vacated = givingWay.map(WorldPlayer::team).orElse(-1);
        return vacated == team || all().allMatch(other -> size(team) <= size(other) - (other == vacated ? 1 : 0));
    }

    private long size(int team) {
        return world.present().stream().filter(player -> player.team() == team).count();
    }
}
