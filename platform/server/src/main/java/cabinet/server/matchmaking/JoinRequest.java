package cabinet.server.matchmaking;

import cabinet.engine.rules.GameInfo;
import cabinet.server.identity.Guest;
import cabinet.server.match.GameVersion;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.saves.StoredData;
import cabinet.server.seat.SavedCopy;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.JoinError;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a guest asks of a seat, before it is checked against a game type.
 *
 * @param saved null until it has been read, and if there is none to read
 */
public record JoinRequest(
        Guest guest,
        Protocol protocol,
        Map<String, Object> options,
        @Nullable String team,
        @Nullable @JsonIgnore StoredData saved) {

    /** In a public match the host makes the teams. */
    public JoinRequest withoutTeam() {
        return new JoinRequest(guest, protocol, options, null, saved);
    }

    /** What the holder of this seat asked for, to ask it of another. */
    public static JoinRequest like(SeatRequest seat) {
        return new JoinRequest(seat.guest(), seat.protocol(), seat.options(), null, null);
    }

    JoinRequest with(StoredData data) {
        return new JoinRequest(guest, protocol, options, team, data);
    }

    /** Whether their saved data leaves them free to play in this match. */
    boolean isFreeFor(String matchId) {
        return saved == null || saved.isFreeFor(matchId);
    }

    /** The match is null if it has yet to be opened. */
    SeatRequest checkedFor(GameVersion gameVersion, @Nullable String matchId) {
        GameInfo info = gameVersion.info();
        return new SeatRequest(
                guest,
                protocol,
                PlayerChoices.options(info.playerOptions(), options),
                team == null ? null : PlayerChoices.team(team, info),
                false,
                savedFor(info, matchId),
                false);
    }

    private @Nullable SavedCopy savedFor(GameInfo info, @Nullable String matchId) {
        if (info.saves().isEmpty() || guest.identity() == null) return null;
        if (saved == null) throw RequestRefusal.of(JoinError.UNAVAILABLE, "the game has just been upgraded; try again");
        return saved.copyFor(matchId, info.saves());
    }
}
