package cabinet.api;

import java.util.function.BiPredicate;
import java.util.function.ToDoubleFunction;

/** Which players may see something about an entity. A player owns themselves and what they spawned. */
public sealed interface Audience {
    Audience EVERYONE = Indexed.EVERYONE;
    Audience OWNER = Indexed.OWNER;

    /** The owner's team. */
    Audience TEAM = Indexed.TEAM;

    /** The owner and whoever targets them. */
    Audience TARGETERS = Indexed.TARGETERS;

    /** Whoever passes the test. It is asked of every player and entity each time the system sends. */
    static Audience where(BiPredicate<Player, Entity> sees) {
        return new Where(sees);
    }

    /** The owner, and players whose position is at most this far from the entity's. Without one, nothing is near. */
    static <T> Audience within(double distance, Component<T> position, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        Arguments.given(position, "the position of Audience.within");
        Arguments.given(x, "the x of Audience.within");
        Arguments.given(y, "the y of Audience.within");
        return where((player, entity) -> {
            if (entity.isOwnedBy(player)) return true;
            if (!player.has(position) || !entity.has(position)) return false;
            T here = player.get(position);
            T there = entity.get(position);
            double dx = x.applyAsDouble(there) - x.applyAsDouble(here);
            double dy = y.applyAsDouble(there) - y.applyAsDouble(here);
            return dx * dx + dy * dy <= distance * distance;
        });
    }

    /** The audiences that the engine looks up without a scan. */
    enum Indexed implements Audience {
        EVERYONE,
        OWNER,
        TEAM,
        TARGETERS
    }

    /** An audience that the game decides. */
    record Where(BiPredicate<Player, Entity> sees) implements Audience {
        public Where {
            Arguments.given(sees, "the test of Audience.where");
        }
    }
}
