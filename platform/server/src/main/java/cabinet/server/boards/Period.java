package cabinet.server.boards;

import cabinet.server.refusal.RequestRefusal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.stream.Stream;

/** What a leaderboard covers. Days are those of UTC, and a week begins on Monday. */
public enum Period {
    DAY,
    WEEK,
    ALL;

    public static Period named(String name) {
        return Stream.of(values())
                .filter(period -> period.name().equals(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> RequestRefusal.invalid("\"period\" must be day, week or all"));
    }

    /** The one that this moment is in, as the table names it. */
    String spanAt(Instant moment) {
        LocalDate day = LocalDate.ofInstant(moment, ZoneOffset.UTC);
        return switch (this) {
            case DAY -> day.toString();
            case WEEK -> day.get(IsoFields.WEEK_BASED_YEAR) + "-W" + day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case ALL -> "all";
        };
    }
}
