package cabinet.engine.rules;

import static cabinet.api.Codec.bool;
import static cabinet.api.Codec.choice;
import static cabinet.api.Codec.optional;
import static cabinet.api.Codec.range;
import static cabinet.api.Codec.text;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Player;
import cabinet.engine.Phase;
import cabinet.wire.Outcome;
import java.util.Optional;

/** What the platform itself tells every client, as system 0. */
public final class PlatformComponents {
    public record Progress(Phase phase, Optional<Integer> startsIn, int startedAt) {}

    public record You(Optional<Player> player, Optional<Player> target, boolean spectator, int commands, int since) {}

    public record Identity(String name, int team, Status status) {}

    public record Result(Outcome outcome, Optional<Integer> place) {}

    public enum Status {
        RESERVED,
        CONNECTED,
        DROPPED,
        LEFT,
        BOT
    }

    private static final Codec<Integer> U16 = range(0, 0xFFFF);
    private static final Codec<Integer> TICK = range(0, Integer.MAX_VALUE);
    private static final Codec<Optional<Player>> SOMEONE = optional(Codec.player());

    public static final Component<Progress> MATCH =
            Component.of("match", Codec.of(Progress.class, choice(Phase.class), optional(U16), TICK));
    public static final Component<You> YOU =
            Component.of("you", Codec.of(You.class, SOMEONE, SOMEONE, bool(), U16, TICK));
    public static final Component<Identity> PLAYER =
            Component.of("player", Codec.of(Identity.class, text(128), range(0, 255), choice(Status.class)));
    public static final Event<Result> RESULT =
            Event.of("result", Codec.of(Result.class, choice(Outcome.class), optional(U16)));

    private PlatformComponents() {}
}
