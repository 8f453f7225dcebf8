package cabinet.server.boards;

import cabinet.api.Leader;
import cabinet.engine.rules.GameInfo;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of a game type's leaderboards. A statistic whose leader changes begins a new one.
 *
 * @param leader null for that of ratings
 */
public record Board(String name, @Nullable Leader leader) {
    public static final Board RATING = new Board("Rating", null);

    public static List<Board> allOf(GameInfo game) {
        return Stream.concat(
                        game.alwaysDraws() || game.isEndless() ? Stream.empty() : Stream.of(RATING),
                        game.leaderboards().stream().map(Board::of))
                .toList();
    }

    public static Board of(GameInfo.Board declared) {
        return new Board(declared.statistic(), declared.leader());
    }

    public static Optional<Board> withId(String id) {
        Stream<Board> ofThatName =
                Stream.of(Leader.values()).map(leader -> new Board(id.substring(id.indexOf(':') + 1), leader));
        return Stream.concat(Stream.of(RATING), ofThatName)
                .filter(board -> board.id().equals(id))
                .findFirst();
    }

    /** Such as {@code rating} or {@code highest-total:Goals}. */
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public String id() {
        return leader == null
                ? "rating"
                : leader.name().toLowerCase(Locale.ROOT).replace('_', '-') + ":" + name;
    }

    /** Turns a value into points, of which more are better, or points back into their value. */
    public long signed(long number) {
        return isLow() ? -number : number;
    }

    @JsonIgnore
    public boolean isLow() {
        return leader == Leader.LOWEST || leader == Leader.LOWEST_TOTAL;
    }

    /** What a line's points become when a match brings these. */
    String afterMatch(String old, String brought) {
        if (leader == null) return brought;
        return switch (leader) {
            case HIGHEST, LOWEST -> "GREATEST(%s, %s)".formatted(old, brought);
            case HIGHEST_TOTAL, LOWEST_TOTAL -> old + " + " + brought;
        };
    }
}
