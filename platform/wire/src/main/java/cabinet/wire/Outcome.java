package cabinet.wire;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a match ended. */
public enum Outcome {
    /** By its own rules, or at its longest duration. */
    FINISHED,
    /** By a fault in the game. */
    CRASHED,
    /** By an admin. */
    STOPPED,
    /** Because the host went down. */
    INTERRUPTED;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
