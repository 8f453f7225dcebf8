package cabinet.server.moderation;

import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerSearchTerms;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A line of chat that somebody has reported, as admins see it.
 *
 * @param reporter null for a spectator, and once they have been erased
 * @param lines what people said around it that the reporter was shown, oldest first
 */
public record ChatReport(
        String id,
        Instant at,
        String matchId,
        String gameName,
        @Nullable Speaker reporter,
        List<Line> lines) {
    /** Somebody under the name that they had in the match. */
    public record Speaker(String name, @Nullable String identity) {
        boolean has(String playerKey) {
            return playerKey.equals(PlayerSearchTerms.ofName(name))
                    || (identity != null && playerKey.equals(PlayerSearchTerms.ofIdentity(identity)));
        }
    }

    /** One line of it. */
    public record Line(Speaker speaker, String text, boolean reported) {}

    /** Empty if it was the erased player's line that was reported. */
    Optional<ChatReport> without(Predicate<Speaker> isErased, NameRedactor names) {
        List<Line> kept = lines.stream()
                .filter(line -> !isErased.test(line.speaker))
                .map(line -> new Line(line.speaker, names.redact(line.text), line.reported))
                .toList();
        if (kept.stream().noneMatch(Line::reported)) return Optional.empty();
        return Optional.of(new ChatReport(
                id, at, matchId, gameName, reporter == null || isErased.test(reporter) ? null : reporter, kept));
    }
}
