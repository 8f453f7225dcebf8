package cabinet.server.lobby;

import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.identity.Guest;
import cabinet.server.identity.PlayerNames;
import cabinet.server.match.GameVersion;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.JoinError;
import cabinet.wire.Protocol;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A checked request for a seat. */
record JoinRequest(
        Guest guest,
        Protocol protocol,
        Map<String, Object> options,
        @Nullable String team) {
    private record Body(
            @Nullable String name,
            @Nullable Object protocol,
            @Nullable Map<String, Object> options,
            @Nullable String team) {}

    static JoinRequest read(Context request, GuestReader guests) {
        try {
            Body body = RequestBodies.json(request, Body.class);
            Protocol protocol = (body.protocol instanceof Integer code ? Protocol.of(code) : Optional.<Protocol>empty())
                    .orElseThrow(() -> RequestRefusal.of(
                            JoinError.UNKNOWN_PROTOCOL, "\"protocol\" must be the number 1 (UDP) or 2 (WebSocket)"));
            Guest guest = guests.named(PlayerNames.check(body.name), request);
            return new JoinRequest(guest, protocol, Objects.requireNonNullElse(body.options, Map.of()), body.team);
        } catch (Problem problem) {
            throw problem.with("userId", JoinError.BAD_REQUEST.userId());
        }
    }

    /** Checks options and adds their defaults, or refuses. */
    static Map<String, Object> complete(List<Setting> settings, Map<String, Object> chosen) {
        try {
            return Setting.complete(settings, chosen);
        } catch (IllegalArgumentException e) {
            throw RequestRefusal.of(JoinError.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    /** In a public match the host makes the teams. */
    JoinRequest withoutTeam() {
        return new JoinRequest(guest, protocol, options, null);
    }

    SeatRequest checkedFor(GameVersion gameVersion) {
        GameInfo info = gameVersion.info();
        return new SeatRequest(
                guest,
                protocol,
                complete(info.playerOptions(), options),
                team == null ? null : RoomTeams.indexOf(team, info));
    }
}
