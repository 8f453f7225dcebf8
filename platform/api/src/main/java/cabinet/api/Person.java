package cabinet.api;

import java.util.Map;
import java.util.Optional;

/** Who somebody is, as the rules know it of a {@link Player} and of a {@linkplain Rules#refuses newcomer}. */
public interface Person {
    String name();

    /** The same for this person in every match and on every device. Empty for a bot, and for a client that has no identity. */
    Optional<String> identity();

    /**
     * What the operator's site vouches for: those claims of their token that the host lets through. A value is a string, a
     * {@link Number}, a boolean, a list or a map. A guest and a bot have none.
     */
    Map<String, Object> claims();

    /** What they chose for a {@linkplain Rules#playerOption player option}. */
    <T> T option(Option<T> option);

    /** Their {@linkplain Rules#saves saved} value. Without an {@link #identity} it begins as the initial one, and is not kept. */
    <T> T saved(Saved<T> field);

    /**
     * The player that this person was before they left this match and joined it again. Its components are still
     * readable, and the new player takes its line in the standings.
     */
    Optional<Player> earlier();
}
