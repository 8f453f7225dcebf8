package cabinet.server.matchmaking;

import cabinet.engine.rules.GameInfo;
import cabinet.server.identity.Guest;
import cabinet.server.match.GameVersion;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.Protocol;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a guest asks of a seat, before it is checked against a game type. */
public record JoinRequest(
        Guest guest,
        Protocol protocol,
        Map<String, Object> options,
        @Nullable String team) {

    /** In a public match the host makes the teams. */
    public JoinRequest withoutTeam() {
        return new JoinRequest(guest, protocol, options, null);
    }

    SeatRequest checkedFor(GameVersion gameVersion) {
        GameInfo info = gameVersion.info();
        return new SeatRequest(
                guest,
                protocol,
                PlayerChoices.options(info.playerOptions(), options),
                team == null ? null : PlayerChoices.team(team, info));
    }
}
