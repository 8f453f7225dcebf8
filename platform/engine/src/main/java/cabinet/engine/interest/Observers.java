package cabinet.engine.interest;

import cabinet.engine.sim.WorldPlayer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The players who are present, each with a small number that is theirs until they leave. */
final class Observers {
    /** A player and their number. */
    record Observer(WorldPlayer player, int number) {}

    private final IdentityHashMap<WorldPlayer, Observer> byPlayer = new IdentityHashMap<>();
    private final List<@Nullable Observer> byNumber = new ArrayList<>();
    private List<WorldPlayer> present = List.of();
    private List<Observer> all = List.of();

    /** Catches up with the world, telling of each who has left before their number goes to another. */
    @SuppressWarnings("ReferenceEquality") // The world makes a new list at each change.
    void follow(List<WorldPlayer> nowPresent, Consumer<Observer> left) {
        if (nowPresent == present) return;
        for (Observer observer : all) {
            if (observer.player.exists()) continue;
            left.accept(observer);
            byPlayer.remove(observer.player);
            byNumber.set(observer.number, null);
        }
        present = nowPresent;
        all = present.stream()
                .map(player -> byPlayer.computeIfAbsent(player, this::add))
                .toList();
    }

    List<Observer> all() {
        return all;
    }

    @Nullable
    Observer of(@Nullable WorldPlayer player) {
        return byPlayer.get(player);
    }

    Observer numbered(int number) {
        return Objects.requireNonNull(byNumber.get(number));
    }

    /** One more than the highest number. */
    int numbers() {
        return byNumber.size();
    }

    private Observer add(WorldPlayer player) {
        if (!byNumber.contains(null)) byNumber.add(null);
        Observer observer = new Observer(player, byNumber.indexOf(null));
        byNumber.set(observer.number, observer);
        return observer;
    }
}
