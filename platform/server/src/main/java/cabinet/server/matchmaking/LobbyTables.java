package cabinet.server.matchmaking;

import cabinet.engine.Phase;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.server.boards.Board;
import cabinet.server.cluster.Cluster;
import cabinet.server.match.GameCatalog;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/** The lobby's two public tables. */
public final class LobbyTables {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
    /**
     * A row of the table of game types.
     *
     * @param picture its path from the host's root
     * @param screens whether a room of it can have a shared screen
     */
    public record GameTypeRow(
            String id,
            String version,
            String name,
            int minPlayers,
            int maxPlayers,
            int tickRate,
            List<String> howToPlay,
            List<String> teams,
            boolean bots,
            boolean joinsMidMatch,
            boolean endless,
            boolean screens,
            @Nullable String picture,
            @Nullable Long sleepsForSeconds,
            @Nullable Integer rankedPlayers,
            List<Board> leaderboards,
            List<Setting> roomOptions,
            List<Setting> playerOptions) {}

    /** A row of the table of matches. Players are the people who hold a seat. */
    public record MatchRow(
            String matchId,
            String gameType,
            String version,
            String state,
            int players,
            int bots,
            int maxPlayers,
            int spectators,
            @Nullable Instant startedAt) {}

    private final GameCatalog catalog;
    private final Supplier<List<MatchRow[]>> everywhere;

    public LobbyTables(GameCatalog catalog, Matches matches, Cluster cluster) {
        this.catalog = catalog;
        this.everywhere = cluster.share("matches", MatchRow[].class, () -> rows(matches));
    }

    public List<GameTypeRow> gameTypes() {
        return catalog.gameVersions().stream()
                .map(gameVersion -> row(gameVersion, Map.of()))
                .toList();
    }

    public List<MatchRow> matches() {
        return everywhere.get().stream().flatMap(Arrays::stream).toList();
    }

    private static MatchRow[] rows(Matches matches) {
        return matches.all().stream()
                .filter(match -> match.isPublic())
                .map(LobbyTables::row)
                .filter(row -> !row.state.equals(label(Phase.ENDED)))
                .toArray(MatchRow[]::new);
    }

    public static String label(Phase phase) {
        return phase.name().toLowerCase(Locale.ROOT);
    }

    /** The room options that are not given have their defaults. */
    public static GameTypeRow row(GameVersion gameVersion, Map<String, Object> roomOptions) {
        GameInfo info = gameVersion.info();
        return new GameTypeRow(
                info.id(),
                gameVersion.version(),
                info.schema().name(),
                info.minPlayers(),
                info.maxPlayers(),
                info.tickRate(),
                info.schema().howToPlay().stream()
                        .map(line -> filledIn(line, info, roomOptions))
                        .toList(),
                info.schema().teams(),
                info.botFill() > 0,
                info.openMidMatch(),
                info.isEndless(),
                info.hasScreens(),
                info.picture() == null
                        ? null
                        : "games/" + gameVersion.hash() + "/"
                                + URLEncoder.encode(info.picture(), StandardCharsets.UTF_8)
                                        .replace("+", "%20")
                                        .replace("%2F", "/"),
                info.sleepsFor(roomOptions).map(Duration::toSeconds).orElse(null),
                info.rankedPlayers() > 0 ? info.rankedPlayers() : null,
                Board.allOf(info),
                info.roomOptions(),
                info.playerOptions());
    }

    private static String filledIn(String line, GameInfo info, Map<String, Object> chosen) {
        Map<String, Object> values = new HashMap<>();
        for (Setting option : info.roomOptions()) {
            Object value = chosen.getOrDefault(option.name(), option.defaultValue());
            values.put(option.name(), value instanceof Boolean yes ? BooleanUtils.toStringYesNo(yes) : value);
        }
        return PLACEHOLDER
                .matcher(line)
                .replaceAll(found ->
                        Matcher.quoteReplacement(String.valueOf(values.getOrDefault(found.group(1), found.group()))));
    }

    private static MatchRow row(LiveMatch match) {
        LiveMatch.Status status = match.status();
        return new MatchRow(
                match.matchId(),
                match.gameVersion().gameType(),
                match.gameVersion().version(),
                label(status.phase()),
                match.seats().players(),
                status.bots(),
                match.gameVersion().info().maxPlayers(),
                match.seats().spectators(),
                status.startedAt());
    }
}
