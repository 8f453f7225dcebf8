package cabinet.server.rooms;

import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.SecretDigests;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A room apart from its match, as it is made, stored or moved to another node.
 *
 * @param ownerKey a digest
 * @param ended whether this round's match has, and is then the last
 * @param arranged whether it is for one match of people whom a backend has named
 * @param matchId this round's match, if that was open
 */
record SavedRoom(
        String code,
        String ownerKey,
        @Nullable String network,
        String gameType,
        Map<String, Object> options,
        boolean bots,
        int round,
        boolean ended,
        @Nullable String lastMatchId,
        @Nullable String matchId,
        List<RemovedPlayers.Removal> removed,
        boolean arranged) {
    private static final int KEY_DIGITS = 32;

    SavedRoom {
        // A node of release 1.0.0 that is being replaced hands over the key itself.
        if (ownerKey.length() == KEY_DIGITS) ownerKey = SecretDigests.of(ownerKey);
    }

    /** The room once its open match has ended elsewhere. */
    SavedRoom afterItsMatch() {
        return new SavedRoom(
                code, ownerKey, network, gameType, options, bots, round, true, matchId, null, removed, arranged);
    }

    /** Without an erased player's name. Whoever was removed stays out, as after a ban. */
    SavedRoom without(String playerKey, NameRedactor names) {
        List<RemovedPlayers.Removal> nameless =
                removed.stream().map(removal -> removal.without(playerKey)).toList();
        return new SavedRoom(
                code,
                ownerKey,
                network,
                gameType,
                names.redactTexts(options),
                bots,
                round,
                ended,
                lastMatchId,
                matchId,
                nameless,
                arranged);
    }
}
