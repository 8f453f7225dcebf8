package cabinet.server.lobby;

import cabinet.server.http.Feeds;
import cabinet.server.http.Json;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The routes of private rooms.
 *
 * @param results finds an ended match's result by its ID
 */
public record RoomRoutes(
        Rooms rooms, Guests guests, Addresses addresses, Feeds feeds, Function<String, Optional<?>> results)
        implements Routes {

    private static final String ROOM = "/api/rooms/{code}";
    private static final String TOPIC = "topic";

    private record Settings(
            @Nullable String gameType,
            @Nullable Map<String, Object> options,
            @Nullable Boolean bots) {}

    private record Created(@JsonUnwrapped Room.View room, String ownerKey) {}

    private record RoomTopic(Rooms rooms, String code, String lobbyUrl) implements Feeds.Topic {
        @Override
        public Optional<?> read() {
            return rooms.find(code).map(room -> room.view(lobbyUrl));
        }
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/rooms", this::create);
        routes.get(ROOM, request -> show(room(request), request));
        routes.get(
                ROOM + "/qr.svg",
                request -> request.contentType("image/svg+xml")
                        .result(QrCodes.svg(room(request).link(addresses.shareable(request)))));
        routes.get(ROOM + "/result", this::result);
        routes.post(
                ROOM + "/join",
                request -> request.json(
                        addresses.admission(room(request).join(JoinRequest.read(request, guests)), request)));
        routes.post(
                ROOM + "/watch",
                request -> request.json(addresses.admission(room(request).watch(guests.unnamed(request)), request)));

        routes.patch(
                ROOM,
                request -> asOwner(request, room -> {
                    Settings settings = Json.body(request, Settings.class);
                    room.configure(settings.options, settings.bots);
                }));
        routes.delete(ROOM + "/players/{seat}", request -> asOwner(request, room -> room.remove(seat(request))));
        routes.post(ROOM + "/start", request -> asOwner(request, Room::start));
        routes.post(ROOM + "/rematch", request -> asOwner(request, Room::rematch));

        routes.wsBeforeUpgrade(
                ROOM + "/live",
                request -> request.attribute(
                        TOPIC, new RoomTopic(rooms, room(request).code, addresses.shareable(request))));
        routes.ws(
                ROOM + "/live",
                socket -> feeds.serve(socket, context -> Objects.requireNonNull(context.attribute(TOPIC))));
    }

    private void create(Context request) {
        Settings settings = Json.body(request, Settings.class);
        if (settings.gameType == null) throw Problem.badRequest("\"gameType\" is missing");
        Room room = rooms.create(guests.unnamed(request), settings.gameType, settings.options, settings.bots);
        request.status(HttpStatus.CREATED).json(new Created(room.view(addresses.shareable(request)), room.ownerKey));
    }

    private void result(Context request) {
        request.json(room(request)
                .endedMatchId()
                .flatMap(results::apply)
                .orElseThrow(() -> Problem.notFound("no match has ended in this room yet")));
    }

    private void asOwner(Context request, Consumer<Room> action) {
        Room room = room(request);
        if (!room.isOwnedBy(request.header("Cabinet-Room-Key"))) {
            throw new Problem(
                    HttpStatus.FORBIDDEN, "only the room's creator may; send its ownerKey as Cabinet-Room-Key");
        }
        action.accept(room);
        show(room, request);
    }

    private void show(Room room, Context request) {
        request.json(room.view(addresses.shareable(request)));
    }

    private Room room(Context request) {
        return rooms.find(request.pathParam("code"), guests.unnamed(request));
    }

    private static int seat(Context request) {
        String seat = request.pathParam("seat");
        if (!seat.matches("\\d{1,3}")) throw Problem.badRequest("a seat is a number from the room's players");
        return Integer.parseInt(seat);
    }
}
