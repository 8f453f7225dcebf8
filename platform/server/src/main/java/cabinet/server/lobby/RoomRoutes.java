package cabinet.server.lobby;

import cabinet.server.capacity.Capacity;
import cabinet.server.capacity.RateLimit;
import cabinet.server.cluster.Relay;
import cabinet.server.http.NotHere;
import cabinet.server.http.Problem;
import cabinet.server.http.Relayed;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The routes of private rooms. */
public final class RoomRoutes implements Routes {
    private static final String ROOM = "/api/rooms/{code}";
    private static final String KEY = "Cabinet-Room-Key";
    private static final String FEED = "feed";
    private static final int WRONG_CODES = 60;
    private static final Duration THEN_ONE_EVERY = Duration.ofSeconds(2);

    private record Settings(
            @Nullable String gameType,
            @Nullable Map<String, Object> options,
            @Nullable Boolean bots) {}

    private record Move(@Nullable String team) {}

    private record Created(@JsonUnwrapped RoomView room, String ownerKey) {}

    private final Rooms rooms;
    private final Capacity capacity;
    private final Reception reception;
    private final BiFunction<Context, String, Optional<?>> results;
    private final RateLimit wrongCodes;

    /** By code and lobby URL, for as long as somebody listens, so that a room is read once for all its listeners. */
    private final Cache<List<String>, RoomFeed> feeds =
            Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

    /** The results are ended matches', by caller and match ID. */
    public RoomRoutes(
            Rooms rooms,
            Capacity capacity,
            Reception reception,
            BiFunction<Context, String, Optional<?>> results,
            LongSupplier nanos) {
        this.rooms = rooms;
        this.capacity = capacity;
        this.reception = reception;
        this.results = results;
        this.wrongCodes = new RateLimit(WRONG_CODES, THEN_ONE_EVERY, nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/rooms", reception.relay().waiting(this::create));
        routes.get(ROOM, inRoom(this::show));
        routes.get(
                ROOM + "/qr.svg",
                inRoom((room, request) ->
                        request.contentType("image/svg+xml").result(QrCodes.svg(room.link(lobbyUrl(request))))));
        routes.get(ROOM + "/result", inRoom(this::result));
        routes.post(
                ROOM + "/join",
                inRoom((room, request) ->
                        reception.admit(room.join(JoinRequest.read(request, reception.guests())), request)));
        routes.post(
                ROOM + "/watch",
                inRoom((room, request) ->
                        reception.admit(room.watch(reception.guests().unnamed(request)), request)));

        routes.patch(ROOM, asOwner((room, request) -> {
            Settings settings = RequestBodies.json(request, Settings.class);
            room.configure(settings.options, settings.bots);
        }));
        routes.delete(ROOM + "/players/{seat}", asOwner((room, request) -> room.remove(seat(request))));
        routes.patch(ROOM + "/players/{seat}", inRoom(this::move));
        routes.delete(ROOM + "/removed/{id}", asOwner((room, request) -> room.undoRemoval(request.pathParam("id"))));
        routes.post(ROOM + "/start", asOwner((room, request) -> capacity.inStartTurn(room::start)));
        routes.post(ROOM + "/rematch", asOwner((room, request) -> room.rematch()));

        routes.wsBeforeUpgrade(ROOM + "/live", limitingGuesses(this::findFeed));
        routes.ws(
                ROOM + "/live",
                socket -> reception.feeds().serve(socket, context -> Objects.requireNonNull(context.attribute(FEED))));
    }

    private void create(Context request) throws IOException {
        Settings settings = RequestBodies.json(request, Settings.class);
        if (settings.gameType == null) throw Problem.badRequest("\"gameType\" is missing");
        if (reception.relay().passToLeastLoaded(request)) return;
        Room room =
                rooms.create(reception.guests().unnamed(request), settings.gameType, settings.options, settings.bots);
        reception.nodes().tellNow();
        request.status(HttpStatus.CREATED).json(new Created(room.view(lobbyUrl(request)), room.ownerKey));
    }

    private void show(Room room, Context request) {
        request.json(room.view(lobbyUrl(request)));
    }

    private void move(Room room, Context request) {
        int seat = seat(request);
        if (!room.isOwnedBy(request.header(KEY))
                && GuestReader.identity(request)
                        .filter(guest -> room.isHeldBy(seat, guest))
                        .isEmpty()) {
            throw new Problem(
                    HttpStatus.FORBIDDEN,
                    "only the player or the room's creator may; send their Cabinet-Guest or the " + KEY);
        }
        String team = RequestBodies.json(request, Move.class).team;
        if (team == null) throw Problem.badRequest("\"team\" is missing");
        room.move(seat, team);
        show(room, request);
    }

    private void result(Room room, Context request) {
        request.json(room.endedMatchId()
                .flatMap(matchId -> results.apply(request, matchId))
                .orElseThrow(() -> Problem.notFound("no match has ended in this room yet")));
    }

    private void findFeed(Context request) {
        String code = code(request);
        Relay relay = reception.relay();
        RoomFeed feed = feeds.get(
                List.of(code, lobbyUrl(request)),
                key -> new RoomFeed(rooms, relay, code, lobbyUrl(request), relay.vouchFor(request, "")));
        if (!feed.exists()) throw noSuchRoom();
        request.attribute(FEED, feed);
    }

    private Handler asOwner(BiConsumer<Room, Context> action) {
        return inRoom((room, request) -> {
            if (!room.isOwnedBy(request.header(KEY))) {
                throw new Problem(HttpStatus.FORBIDDEN, "only the room's creator may; send its ownerKey as " + KEY);
            }
            action.accept(room, request);
            show(room, request);
        });
    }

    private Handler inRoom(BiConsumer<Room, Context> action) {
        Handler here = request -> action.accept(rooms.find(code(request)).orElseThrow(RoomRoutes::noSuchRoom), request);
        return reception
                .relay()
                .waiting(limitingGuesses(request -> reception.relay().hereOrElsewhere(request, here)));
    }

    /** A guesser is refused even a right code, or the limit would slow nothing. */
    private Handler limitingGuesses(Handler handler) {
        return request -> {
            String network = Relayed.of(request).isPresent()
                    ? null
                    : reception.guests().unnamed(request).network();
            if (network != null && wrongCodes.isSpent(network)) {
                throw RequestRefusal.of(
                        JoinError.OVER_LIMIT, "too many wrong room codes from your address; wait a few seconds");
            }
            try {
                handler.handle(request);
            } catch (NotHere nowhere) {
                if (network != null) wrongCodes.take(network);
                throw nowhere;
            }
        };
    }

    private String lobbyUrl(Context request) {
        return reception.addresses().shareable(request);
    }

    private static String code(Context request) {
        return RoomCodes.read(request.pathParam("code"));
    }

    private static Problem noSuchRoom() {
        return new NotHere("no room has this code").with("userId", JoinError.UNKNOWN_MATCH.userId());
    }

    private static int seat(Context request) {
        String seat = request.pathParam("seat");
        if (!seat.matches("\\d{1,3}")) throw Problem.badRequest("a seat is a number from the room's players");
        return Integer.parseInt(seat);
    }
}
