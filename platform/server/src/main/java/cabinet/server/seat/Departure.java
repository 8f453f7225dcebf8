package cabinet.server.seat;

import cabinet.wire.Outcome;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why a seat is gone. */
public enum Departure {
    LEFT("you left the match"),
    LAPSED("nobody connected to the seat in time"),
    TIMED_OUT("the connection was lost for longer than the seat is kept"),
    REMOVED("the room's creator removed you"),
    KICKED("an admin removed you"),
    REFUSED("the game does not let you in"),
    DISMISSED("the game removed you"),
    BANNED("an admin banned you from this host"),
    EXPIRED("the match waited too long to start, or had nobody connected when the host was full"),
    UNMATCHED("a player that you were matched with did not come"),
    MOVED("your room has gone into public play together"),
    RENEWED("this endless match has made way for a fresh one; join again"),
    FINISHED("the match is over"),
    CRASHED("a fault in the game ended the match"),
    STOPPED("an admin stopped the match"),
    INTERRUPTED("the host could not keep the match going, or needed the room for others while nobody was connected"),
    ASLEEP("the match sleeps until one of its players is back");

    private final String explanation;

    Departure(String explanation) {
        this.explanation = explanation;
    }

    public static Departure after(Outcome outcome) {
        return valueOf(outcome.name());
    }

    public String explanation() {
        return explanation;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
