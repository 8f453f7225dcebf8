package cabinet.server.routes;

import cabinet.server.admin.AuditLog;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.identity.Guest;
import cabinet.server.identity.GuestIdentities;
import cabinet.server.identity.PlayerNames;
import cabinet.server.json.Json;
import cabinet.server.match.ReservedSeat;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.matchmaking.SavedDataReader;
import cabinet.server.rooms.Room;
import cabinet.server.rooms.Rooms;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets a site's backend open a private match for the players that it names. */
public record ArrangedMatchRoutes(
        Rooms rooms,
        SavedDataReader savedData,
        GuestReader guests,
        AdmissionReplies admissions,
        RequestAudit audit,
        RequestRouter router)
        implements Routes {

    private record Order(
            @Nullable String gameType,
            @Nullable Map<String, Object> options,
            @Nullable Boolean bots,
            @Nullable List<@Nullable Named> players,
            @JsonAnySetter Map<String, Object> unknown) {}

    private record Named(
            @Nullable String name,
            @Nullable String sub,
            @Nullable String identity,
            @Nullable Object protocol,
            @Nullable String team,
            @Nullable Map<String, Object> options,
            @Nullable Map<String, Object> claims,
            @JsonAnySetter Map<String, Object> unknown) {}

    private record Arranged(String matchId, String code, String link, String ownerKey, List<InRoom> admissions) {}

    /** The code lets a player read the result who cannot say who they are. */
    private record InRoom(@JsonUnwrapped Admission admission, String room) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post(
                "/api/admin/matches", router.mayWait(request -> router.answerOnLeastLoaded(request, this::arrange)));
    }

    private void arrange(Context request) {
        Order order = RequestBodies.json(request, Order.class);
        refuseAny(order.unknown, "gameType, options, bots and players");
        String gameType = order.gameType;
        if (gameType == null) throw Problem.badRequest("\"gameType\" is missing");
        if (order.players == null || order.players.isEmpty())
            throw Problem.badRequest("\"players\" must list at least one");
        Guest backend = guests.unnamed(request);
        List<JoinRequest> people =
                order.players.stream().map(named -> joinOf(named, backend)).toList();
        List<String> identities = people.stream()
                .map(person -> person.guest().identity())
                .filter(Objects::nonNull)
                .toList();
        if (Set.copyOf(identities).size() < identities.size())
            throw Problem.badRequest("two of the players have the same \"sub\" or \"identity\"");

        Rooms.NewRoom made =
                rooms.create(backend, gameType, order.options, Objects.requireNonNullElse(order.bots, false));
        Room room = made.room();
        List<ReservedSeat> seats = rooms.arrange(
                room,
                () -> people.stream()
                        .map(person -> savedData.forRoom(gameType, room.code(), person))
                        .toList());
        List<InRoom> admitted = admissions.of(seats, request).stream()
                .map(admission -> new InRoom(admission, room.code()))
                .toList();
        String matchId = seats.get(0).match().matchId();
        audit.record(
                request,
                "Opened a match of "
                        + seats.get(0).match().gameVersion().info().schema().name(),
                new AuditLog.Subject(null, null, matchId));
        request.status(HttpStatus.CREATED)
                .json(new Arranged(
                        matchId,
                        room.code(),
                        room.link(admissions.addresses().shareable(request)),
                        made.ownerKey(),
                        admitted));
    }

    private JoinRequest joinOf(@Nullable Named named, Guest backend) {
        if (named == null) throw Problem.badRequest("a player is an object with a \"name\"");
        refuseAny(named.unknown, "name, sub, identity, team, options, claims and protocol");
        Guest guest = new Guest(
                PlayerNames.check(named.name),
                identityOf(named),
                backend.address(),
                backend.network(),
                named.claims == null ? null : Json.write(named.claims));
        return new JoinRequest(
                guest,
                named.protocol == null ? Protocol.WEBSOCKET : guests.protocol(named.protocol),
                Objects.requireNonNullElse(named.options, Map.of()),
                named.team,
                null);
    }

    /** A misspelt "sub" would otherwise cost a player all that they earn. */
    private static void refuseAny(Map<String, Object> unknown, String known) {
        if (!unknown.isEmpty())
            throw Problem.badRequest("there is no field \"%s\"; there are %s"
                    .formatted(unknown.keySet().iterator().next(), known));
    }

    private static @Nullable String identityOf(Named named) {
        if (named.sub != null && named.identity != null)
            throw Problem.badRequest("give a player a \"sub\" or an \"identity\", not both");
        if (named.sub != null && named.sub.isBlank()) throw Problem.badRequest("a \"sub\" is empty");
        if (named.identity != null && !named.identity.matches("[0-9a-f]{32}"))
            throw Problem.badRequest(
                    "an \"identity\" is 32 hex digits in lower case; give a user of your site as \"sub\"");
        return named.sub == null ? named.identity : GuestIdentities.ofSubject(named.sub);
    }
}
