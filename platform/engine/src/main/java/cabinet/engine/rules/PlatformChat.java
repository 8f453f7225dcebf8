package cabinet.engine.rules;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Event;
import cabinet.api.Shape;
import cabinet.wire.PlatformEntries;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Chat on the wire: a command and an event like a game's own, under a name that no game can give. */
public final class PlatformChat {

    public enum To {
        EVERYONE,
        TEAM,
        /** Those whom the rules have picked. */
        SOME
    }

    public record Said(To to, String text) {}

    /** It is from a player's ID, or from 0 for the game. */
    public record Line(int id, int from, String name, To to, String text) {}

    private static final Codec<String> TEXT = Codec.text(4 * PlatformEntries.MAX_CHAT_CHARACTERS);
    private static final Codec<Integer> ID = Codec.range(0, Integer.MAX_VALUE);

    public static final Event<Line> LINE =
            Event.of(PlatformEntries.CHAT, Codec.of(Line.class, ID, ID, Codec.text(128), Codec.choice(To.class), TEXT));

    private PlatformChat() {}

    /** Its codec has only the audiences that the game allows. */
    static Command<Said> commandFor(List<Audience> audiences) {
        Checks.require(
                !audiences.isEmpty() && Set.of(Audience.EVERYONE, Audience.TEAM).containsAll(audiences),
                "rules.chat takes EVERYONE, TEAM or both");
        List<To> allowed = audiences.stream()
                .distinct()
                .map(audience -> audience == Audience.TEAM ? To.TEAM : To.EVERYONE)
                .toList();
        List<String> names =
                allowed.stream().map(to -> to.name().toLowerCase(Locale.ROOT)).toList();
        return Command.of(PlatformEntries.CHAT, Codec.of(Said.class, new Shape.Choice<>(names, allowed), TEXT));
    }
}
