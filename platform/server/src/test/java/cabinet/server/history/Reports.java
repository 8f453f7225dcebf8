package cabinet.server.history;

import cabinet.api.GameType;
import cabinet.engine.Resources;
import cabinet.engine.Standing;
import cabinet.engine.rules.Game;
import cabinet.server.identity.Guest;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchReport;
import cabinet.server.storage.Database;
import cabinet.wire.Outcome;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Made-up matches. */
public final class Reports {
    public static final Instant NOON = Instant.parse("2026-03-14T12:00:00Z");

    private Reports() {}

    public static String identityOf(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "");
    }

    public static GameVersion gameVersion(String gameType, String version) {
        GameType type = rules -> rules.named(gameType, "The " + gameType).players(1, 99);
        return new GameVersion(
                gameType,
                version,
                "0".repeat(64),
                Game.define(type, path -> Optional.empty(), new Resources()).info());
    }

    /** Straight into a database, which may be too old for a {@link History}. */
    public static void store(MatchReport report, Database database) {
        MatchRecord match = MatchRecord.of(report, "a-node");
        database.jdbi().useTransaction(sql -> {
            MatchRows.insert(sql, match);
            Leaderboards.count(sql, match);
        });
    }

    /** A public match that finished with the people in this order, and a bot behind them. */
    public static MatchReport finished(String... names) {
        return report(UUID.randomUUID().toString(), gameVersion("race", "1.0.0"), null, NOON, Outcome.FINISHED, names);
    }

    /** Without an outcome, the match as it starts. */
    public static MatchReport report(
            String matchId, GameVersion gameVersion, String room, Instant start, Outcome outcome, String... names) {
        List<Standing> standings = new ArrayList<>();
        Map<Integer, Guest> people = new HashMap<>();
        for (int player = 1; player <= names.length + 1; player++) {
            boolean bot = player > names.length;
            String name = bot ? "Bot 1" : names[player - 1];
            standings.add(new Standing(
                    outcome == null ? null : player, name, player, bot, null, null, false, Map.of("Laps", player)));
            if (!bot) people.put(player, new Guest(name, identityOf(name), InetAddress.getLoopbackAddress(), null));
        }
        var ending = outcome == null ? null : new MatchReport.Ending(start.plusSeconds(90), outcome, null);
        return new MatchReport(
                matchId,
                gameVersion,
                room,
                false,
                Long.MAX_VALUE,
                Map.of("laps", 3),
                start,
                standings,
                people,
                ending,
                null);
    }
}
