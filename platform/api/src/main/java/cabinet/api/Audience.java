package cabinet.api;

import java.util.function.BiPredicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Which players may see something about an entity. A player owns themselves and what they spawned. */
public sealed interface Audience {
    Audience EVERYONE = Indexed.EVERYONE;
    Audience OWNER = Indexed.OWNER;

    /** The owner's team. */
    Audience TEAM = Indexed.TEAM;

    /** The owner and whoever targets them. */
    Audience TARGETERS = Indexed.TARGETERS;

    /** The shared screens of a room, and no player. */
    Audience SCREENS = Indexed.SCREENS;

    /** Whoever passes the test. It is asked of every player and entity each time the system sends. */
    static Audience where(BiPredicate<Player, Entity> sees) {
        return new Where(sees);
    }

    /**
     * The owner, and players whose position is at most this far from the entity's. Without one, nothing is near.
     *
     * @param position a record with the numbers {@code x} and {@code y}
     */
    static Within within(double distance, Component<?> position) {
        return new Within(distance, null, position, null, null);
    }

    /** The same, as far as each player's own {@code sight} says. A player who has a position must have that too. */
    static Within within(Component<? extends Number> sight, Component<?> position) {
        return new Within(0, Arguments.given(sight, "the sight of Audience.within"), position, null, null);
    }

    /** The same, for a position of any type. */
    static <T> Audience within(double distance, Component<T> position, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        return new Within(distance, null, position, new Axes<>(x, y), null);
    }

    /** The audiences that the engine looks up without a scan. */
    enum Indexed implements Audience {
        EVERYONE,
        OWNER,
        TEAM,
        TARGETERS,
        SCREENS
    }

    /** An audience that the game decides. */
    record Where(BiPredicate<Player, Entity> sees) implements Audience {
        public Where {
            Arguments.given(sees, "the test of Audience.where");
        }
    }

    /** What {@link #within} makes, as the data that the platform reads. A sight takes the place of the distance. */
    record Within(
            double distance,
            @Nullable Component<? extends Number> sight,
            Component<?> position,
            @Nullable Axes<?> axes,
            @Nullable Component<?> viewpoint)
            implements Audience {
        public Within {
            Arguments.given(position, "the position of Audience.within");
        }

        /** Measures from this component of the player, as from a camera or a ship to pellets. It too has x and y. */
        public Audience from(Component<?> component) {
            return new Within(distance, sight, position, axes, Arguments.given(component, "the component of from"));
        }
    }

    /** How to read a position. */
    record Axes<T>(ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        public Axes {
            Arguments.given(x, "the x of Audience.within");
            Arguments.given(y, "the y of Audience.within");
        }
    }
}
