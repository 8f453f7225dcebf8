package cabinet.api;

import java.util.function.BiPredicate;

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

    /** The audiences that the engine looks up without a scan. */
    enum Indexed implements Audience {
        EVERYONE,
        OWNER,
        TEAM,
        TARGETERS
    }

    /** An audience that the game decides. */
    record Where(BiPredicate<Player, Entity> sees) implements Audience {}
}
