package cabinet.server.profile;

import cabinet.engine.Standing;
import cabinet.engine.rules.GameInfo;
import cabinet.server.boards.Board;
import cabinet.server.boards.Scores;
import cabinet.server.history.History;
import cabinet.server.match.GameCatalog;
import cabinet.server.players.PlayerRows;
import cabinet.server.players.Sessions;
import cabinet.server.ratings.Rating;
import cabinet.server.ratings.Ratings;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.saves.Saves;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers what is held of a player. */
public record Profiles(
        PlayerRows players,
        Sessions sessions,
        Ratings ratings,
        Scores scores,
        Saves saves,
        History history,
        GameCatalog catalog) {
    /** What anybody may see of an account. The name and the time are null for a guest who has not played yet. */
    public record Profile(
            @Nullable String name,
            boolean claimed,
            @Nullable Instant since,
            List<InGame> games) {}

    /** The rating is null until a match has moved it. */
    public record InGame(
            String gameType, String gameName, @Nullable Integer rating, int ratedMatches, List<BestValue> bests) {}

    /** A line of a leaderboard for all time. */
    public record BestValue(@JsonUnwrapped Board board, long value) {}

    /** All but the matches, for the player and for admins. The saved data is by game type. */
    public record Held(
            String id,
            @JsonUnwrapped Profile profile,
            @Nullable Instant lastSeen,
            Map<String, Rating> ratings,
            Map<String, ObjectNode> saved,
            List<Sessions.SignedIn> sessions) {}

    /** A match, and the lines in it that are the player's. */
    public record Played(
            String matchId,
            String gameType,
            String version,
            Instant startedAt,
            @Nullable Outcome outcome,
            boolean inPrivateRoom,
            List<Standing> lines) {}

    /** All that is held. */
    public record Export(@JsonUnwrapped Held held, List<Played> matches) {}

    public Profile of(String player) {
        Optional<PlayerRows.PlayerRow> row = players.find(player);
        Map<String, Rating> rated = ratings.allOf(player);
        List<Scores.Best> bests = scores.allOf(player).stream()
                .filter(best -> !best.board().equals(Board.RATING))
                .toList();
        TreeSet<String> gameTypes = new TreeSet<>(rated.keySet());
        bests.forEach(best -> gameTypes.add(best.gameType()));
        return new Profile(
                row.map(PlayerRows.PlayerRow::name).orElse(null),
                row.filter(PlayerRows.PlayerRow::claimed).isPresent(),
                row.map(PlayerRows.PlayerRow::firstSeen).orElse(null),
                gameTypes.stream()
                        .map(gameType -> inGame(gameType, rated.get(gameType), bests))
                        .toList());
    }

    public Held held(String player) {
        return held(player, null);
    }

    private Held held(String player, @Nullable String callerDigest) {
        return new Held(
                player,
                of(player),
                players.find(player).map(PlayerRows.PlayerRow::lastSeen).orElse(null),
                ratings.allOf(player),
                saves.allOf(player),
                sessions.of(player, callerDigest));
    }

    public Export export(String player, @Nullable String callerDigest) {
        return new Export(
                held(player, callerDigest),
                history.allWith(player)
                        .map(match -> {
                            Set<Integer> own = match.playersWith(player);
                            return new Played(
                                    match.matchId(),
                                    match.gameType(),
                                    match.version(),
                                    match.startedAt(),
                                    match.outcome(),
                                    match.room() != null,
                                    match.standings().stream()
                                            .filter(line -> own.contains(line.player()))
                                            .toList());
                        })
                        .toList());
    }

    /** What is set must fit the game type's current version. */
    public void correctSaved(String player, String gameType, Map<String, JsonNode> set, List<String> removed) {
        saves.correct(
                player, gameType, set.isEmpty() ? List.of() : offered(gameType).saves(), set, removed);
    }

    public GameInfo offered(String gameType) {
        return catalog.gameVersion(gameType)
                .orElseThrow(() -> RequestRefusal.notFound("the host offers no game type \"" + gameType + "\""))
                .info();
    }

    /** All but the history. */
    public void erase(String player) {
        saves.erase(player);
        scores.erase(player);
        ratings.erase(player);
        players.erase(player);
    }

    private InGame inGame(String gameType, @Nullable Rating rating, List<Scores.Best> bests) {
        return new InGame(
                gameType,
                catalog.gameVersion(gameType)
                        .map(version -> version.info().schema().name())
                        .orElse(gameType),
                rating == null ? null : rating.points(),
                rating == null ? 0 : rating.played(),
                bests.stream()
                        .filter(best -> best.gameType().equals(gameType))
                        .map(best -> new BestValue(best.board(), best.value()))
                        .toList());
    }
}
