package cabinet.server.routes;

import cabinet.server.capacity.RateLimit;
import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.ForwardedCaller;
import cabinet.server.http.LiveFeeds;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.match.OpenMatch;
import cabinet.server.matchmaking.Group;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.matchmaking.SavedDataReader;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.rooms.Room;
import cabinet.server.rooms.RoomCodes;
import cabinet.server.rooms.RoomView;
import cabinet.server.rooms.Rooms;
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
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.apache.commons.io.function.IOBiConsumer;
import org.jspecify.annotations.Nullable;

/** The routes of private rooms. */
public final class RoomRoutes implements Routes {
    private static final String ROOM = "/api/rooms/{code}";
    private static final String KEY = "Cabinet-Room-Key";
    private static final String FEED = "feed";
    private static final int WRONG_CODES = 60;
    private static final Duration THEN_ONE_EVERY = Duration.ofSeconds(2);

    private record RoomSettings(
            @Nullable String gameType,
            @Nullable Map<String, Object> options,
            @Nullable Boolean bots) {}

    private record Move(@Nullable String team) {}

    private record Created(@JsonUnwrapped RoomView room, String ownerKey) {}

    private final Rooms rooms;

    private final GuestReader guests;
    private final AdmissionReplies admissions;
    private final LiveFeeds feeds;
    private final RequestRouter router;
    private final ResultRoutes results;
    private final RejoinRoutes rejoins;
    private final SavedDataReader savedData;
    private final Group.Seating seating;
    private final RateLimit wrongCodes;

    /** By code and lobby URL, for as long as somebody listens, so that a room is read once for all its listeners. */
    private final Cache<List<String>, RequestRouter.LiveView> views =
            Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

    public RoomRoutes(
            Rooms rooms,
            GuestReader guests,
            AdmissionReplies admissions,
            LiveFeeds feeds,
            RequestRouter router,
            ResultRoutes results,
            RejoinRoutes rejoins,
            SavedDataReader savedData,
            Group.Seating seating,
            LongSupplier nanos) {
        this.savedData = savedData;
        this.seating = seating;
        this.rejoins = rejoins;
        this.rooms = rooms;
        this.guests = guests;
        this.admissions = admissions;
        this.feeds = feeds;
        this.router = router;
        this.results = results;
        this.wrongCodes = new RateLimit(WRONG_CODES, THEN_ONE_EVERY, nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/rooms", guests.admitting(router.mayWait(this::create)));
        routes.get(ROOM, inRoom(this::show));
        routes.get(
                ROOM + "/qr.svg",
                inRoom((room, request) ->
                        request.contentType("image/svg+xml").result(QrCodes.svg(room.link(lobbyUrl(request))))));
        routes.get(ROOM + "/result", inRoom(this::result));
        routes.post(ROOM + "/join", guests.admitting(inRoom(this::join)));
        routes.post(
                ROOM + "/watch",
                guests.admitting(
                        inRoom((room, request) -> admissions.send(room.watch(guests.unnamed(request)), request))));

        routes.post(ROOM + "/screen", guests.admitting(inRoom((room, request) -> {
            requireKey(room, request);
            admissions.send(room.addScreen(guests.unnamed(request)), request);
        })));
        routes.patch(ROOM, asOwner((room, request) -> {
            RoomSettings settings = RequestBodies.json(request, RoomSettings.class);
            room.configure(settings.options, settings.bots);
        }));
        routes.delete(ROOM + "/players/{seat}", asOwner((room, request) -> room.remove(seat(request))));
        routes.patch(ROOM + "/players/{seat}", inRoom(this::move));
        routes.delete(ROOM + "/removed/{id}", asOwner((room, request) -> room.undoRemoval(request.pathParam("id"))));
        routes.post(ROOM + "/start", asOwner((room, request) -> room.start()));
        routes.post(ROOM + "/play-in-public", asOwner((room, request) -> room.playInPublic(seating)));
        routes.post(ROOM + "/rematch", asOwner((room, request) -> room.rematch()));

        routes.wsBeforeUpgrade(ROOM + "/live", limitingGuesses(this::findFeed));
        routes.ws(
                ROOM + "/live",
                socket -> feeds.serve(socket, context -> Objects.requireNonNull(context.attribute(FEED))));
    }

    private void create(Context request) throws Exception {
        RoomSettings settings = RequestBodies.json(request, RoomSettings.class);
        String gameType = settings.gameType;
        if (gameType == null) throw Problem.badRequest("\"gameType\" is missing");
        router.answerOnLeastLoaded(request, here -> {
            Rooms.NewRoom made = rooms.create(guests.unnamed(here), gameType, settings.options, settings.bots);
            here.status(HttpStatus.CREATED)
                    .json(new Created(made.room().view(lobbyUrl(here), made.ownerKey()), made.ownerKey()));
        });
    }

    private void show(Room room, Context request) {
        request.json(room.view(lobbyUrl(request), request.header(KEY)));
    }

    private void join(Room room, Context request) throws IOException {
        JoinRequest join = guests.joinRequest(request);
        Optional<OpenMatch> sleeper =
                room.sleeper().filter(match -> join.guest().identity() != null);
        if (sleeper.isPresent() && rejoins.wakeOwn(sleeper.get().matchId(), request)) return;
        admissions.send(room.join(savedData.forRoom(room.gameType(), room.code(), join)), request);
    }

    private void move(Room room, Context request) {
        int seat = seat(request);
        if (!room.isOwnedBy(request.header(KEY))
                && guests.identity(request)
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
                .flatMap(matchId -> results.shownTo(request, matchId))
                .orElseThrow(() -> Problem.notFound("no match has ended in this room yet")));
    }

    private void findFeed(Context request) {
        String code = code(request);
        String lobbyUrl = lobbyUrl(request);
        RequestRouter.LiveView feed = views.get(
                List.of(code, lobbyUrl),
                key -> router.follow(
                        request, "/api/rooms/" + code, () -> rooms.find(code).map(room -> room.view(lobbyUrl))));
        request.attribute(FEED, feed.exists() ? feed : storedFeed(feed, code, lobbyUrl));
    }

    /** A room that sleeps is shown as it is until some node has it again. */
    private LiveFeeds.Topic storedFeed(LiveFeeds.Topic awake, String code, String lobbyUrl) {
        Room room = rooms.load(code).orElseThrow(RoomRoutes::noSuchRoom);
        if (room.sleeper().isEmpty()) return awake;
        AtomicReference<@Nullable RoomView> asleep = new AtomicReference<>(room.view(lobbyUrl));
        return () -> {
            Optional<?> now = awake.read();
            if (now.isPresent()) asleep.set(null);
            return now.isPresent() ? now : Optional.ofNullable(asleep.get());
        };
    }

    private Handler asOwner(BiConsumer<Room, Context> action) {
        return inRoom((found, request) -> {
            requireKey(found, request);
            Room room = awake(found, request);
            action.accept(room, request);
            rooms.saved().join();
            show(room, request);
        });
    }

    private static void requireKey(Room room, Context request) {
        if (!room.isOwnedBy(request.header(KEY)))
            throw new Problem(HttpStatus.FORBIDDEN, "only the room's creator may; send its ownerKey as " + KEY);
    }

    private Room awake(Room room, Context request) throws IOException {
        Optional<OpenMatch> sleeper = room.sleeper();
        if (sleeper.isEmpty()) return room;
        rejoins.sleepers().wake(sleeper.get().matchId(), guests.unnamed(request), match -> true);
        return rooms.find(code(request)).orElseThrow(() -> RequestRefusal.beingBroughtBack("the room"));
    }

    private Handler inRoom(IOBiConsumer<Room, Context> action) {
        Handler here = request -> action.accept(rooms.find(code(request)).orElseThrow(RoomRoutes::noSuchRoom), request);
        Handler stored =
                request -> action.accept(rooms.load(code(request)).orElseThrow(RoomRoutes::noSuchRoom), request);
        return router.mayWait(limitingGuesses(request -> router.answerWhereFound(request, here, stored)));
    }

    /** A guesser is refused even a right code, or the limit would slow nothing. */
    private Handler limitingGuesses(Handler handler) {
        return request -> {
            String network = ForwardedCaller.of(request).isPresent() ? null : guests.network(request);
            if (network != null && wrongCodes.isSpent(network)) {
                throw RequestRefusal.of(
                        JoinError.OVER_LIMIT, "too many wrong room codes from your address; wait a few seconds");
            }
            try {
                handler.handle(request);
            } catch (NotOnThisNode nowhere) {
                if (network != null) wrongCodes.take(network);
                throw nowhere;
            }
        };
    }

    private String lobbyUrl(Context request) {
        return admissions.addresses().shareable(request);
    }

    private static String code(Context request) {
        return RoomCodes.read(request.pathParam("code"));
    }

    private static Problem noSuchRoom() {
        return new NotOnThisNode("no room has this code").with("userId", JoinError.UNKNOWN_MATCH.userId());
    }

    private static int seat(Context request) {
        String seat = request.pathParam("seat");
        if (!seat.matches("\\d{1,3}")) throw Problem.badRequest("a seat is a number from the room's players");
        return Integer.parseInt(seat);
    }
}
