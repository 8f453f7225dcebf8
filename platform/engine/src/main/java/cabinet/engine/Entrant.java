package cabinet.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A person who takes a seat.
 *
 * @param options plain values that {@link cabinet.engine.rules.Setting#complete} has checked
 * @param identity the same for the same person, if they can be recognised
 * @param team the index of the team that they ask for
 * @param placed whether the host chose that team, as for a party. They get it, and others are moved to even the sides.
 * @param claims a JSON object, kept as text so that a rerun reads the very same values
 */
public record Entrant(
        String name,
        Map<String, ?> options,
        @Nullable String identity,
        @Nullable Integer team,
        boolean placed,
        @Nullable String claims) {
    public Entrant(String name, Map<String, ?> options) {
        this(name, options, null, null, false, null);
    }
}
