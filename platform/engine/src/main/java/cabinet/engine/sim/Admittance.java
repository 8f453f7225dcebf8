package cabinet.engine.sim;

import cabinet.api.Person;
import cabinet.api.World;
import cabinet.engine.Entrant;
import cabinet.engine.Phase;
import cabinet.engine.TurnedAway;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Whom the rules keep out. Seats are the host's, so this only notes what it is to do; a dismissed person's leave comes as input. */
public final class Admittance {
    private static final int MAX_REASON_CHARACTERS = 200;
    private static final int REMEMBERED_IDENTITIES = 1000;

    private final GameWorld world;
    private final List<TurnedAway> untaken = new ArrayList<>();
    private final Set<String> dismissedIdentities = new LinkedHashSet<>();
    private boolean closed;

    Admittance(GameWorld world) {
        this.world = world;
    }

    public boolean isClosed() {
        return closed;
    }

    public Set<String> dismissedIdentities() {
        return Set.copyOf(dismissedIdentities);
    }

    /** Hands over, and forgets, those who have been refused or dismissed since the last call. */
    public List<TurnedAway> takeTurnedAway() {
        if (untaken.isEmpty()) return List.of();
        List<TurnedAway> taken = List.copyOf(untaken);
        untaken.clear();
        return taken;
    }

    void setClosed(boolean now) {
        closed = now;
    }

    /** Asks the rules. */
    boolean refuses(int person, Entrant entrant, Optional<WorldPlayer> earlier) {
        BiFunction<World, Person, Optional<String>> rule =
                world.rules.callbacks().refuses();
        if (rule == null || world.phase() == Phase.ENDED) return false;
        Newcomer newcomer = new Newcomer(world, entrant, earlier);
        int before = untaken.size();
        world.readAll(() -> Objects.requireNonNull(
                        rule.apply(world, newcomer), "rules.refuses returned null; return Optional.empty()")
                .ifPresent(
                        reason -> untaken.add(new TurnedAway(person, true, Lines.of(reason, MAX_REASON_CHARACTERS)))));
        return untaken.size() > before;
    }

    void dismiss(WorldPlayer player, String reason) {
        untaken.add(new TurnedAway(player.person, false, Lines.of(reason, MAX_REASON_CHARACTERS)));
        if (player.identity != null) dismissedIdentities.add(player.identity);
        if (dismissedIdentities.size() > REMEMBERED_IDENTITIES)
            dismissedIdentities.remove(dismissedIdentities.iterator().next());
    }
}
