package cabinet.server.routes;

import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.history.History;
import cabinet.server.http.ForwardedCaller;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.match.OpenMatch;
import cabinet.server.match.ReservedSeat;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.resume.Sleepers;
import cabinet.server.saves.Saves;
import cabinet.server.seat.Departure;
import cabinet.server.seat.MatchTag;
import cabinet.server.seat.Seat;
import cabinet.server.seat.Tickets;
import cabinet.wire.Ticket;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leads players back to their seats, wherever their match is: on any node, on its way to one, or asleep. */
public record RejoinRoutes(
        Matches matches,
        Tickets tickets,
        Sleepers sleepers,
        History history,
        Saves saves,
        GuestReader guests,
        AdmissionReplies admissions,
        RequestRouter router)
        implements Routes {
    private record Rejoin(@Nullable String ticket) {}

    /** An open match as one of its players is shown it. */
    private record OwnMatch(
            String matchId,
            String gameType,
            String gameName,
            @Nullable String room,
            Instant startedAt,
            List<String> players,
            boolean asleep,
            @Nullable Instant sleepsUntil,
            boolean yourTurn) {
        static List<OwnMatch> allOf(Stream<OpenMatch> matches, String identity) {
            return matches.filter(match -> !match.heldBy(identity).isEmpty())
                    .map(match -> of(match, identity))
                    .toList();
        }

        private static OwnMatch of(OpenMatch match, String identity) {
            return new OwnMatch(
                    match.matchId(),
                    match.gameType(),
                    match.gameName(),
                    match.room(),
                    match.startedAt(),
                    match.holders().stream().map(OpenMatch.SeatHolder::name).toList(),
                    match.sleepsUntil() != null,
                    match.sleepsUntil(),
                    match.heldBy(identity).stream().anyMatch(OpenMatch.SeatHolder::hasTurn));
        }
    }

    /** @param playedThere for another node alone: all the matches that this one plays */
    private record OwnMatches(
            List<OwnMatch> items,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<String> playedThere) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/rejoin", router.whereFound(this::byTicket, this::byTicketFromStore));
        routes.post(
                "/api/matches/{matchId}/rejoin",
                router.whereFound(request -> byIdentity(request.pathParam("matchId"), request), request -> {
                    if (!wakeOwn(request.pathParam("matchId"), request)) throw noSeat();
                }));
        routes.get("/api/me/open-matches", router.mayWait(this::listOwn));
    }

    /** Wakes a match and answers with the caller's seat in it. Returns false if they have none. */
    boolean wakeOwn(String matchId, Context request) throws IOException {
        String identity = guests.requireIdentity(request);
        if (!sleepers.wake(
                matchId,
                guests.unnamed(request),
                match -> !match.heldBy(identity).isEmpty())) return false;
        byIdentity(matchId, request);
        return true;
    }

    private void byTicket(Context request) {
        Ticket ticket = ticketOf(request);
        List<LiveMatch> candidates = matches.tagged(MatchTag.of(ticket));
        candidates.forEach(RejoinRoutes::requireAvailable);
        Optional<ReservedSeat> seat = tickets.rejoin(ticket)
                .flatMap(held -> matches.find(held.seat().matchId()).map(match -> new ReservedSeat(match, held)));
        admit(
                seat.orElseThrow(() -> tickets.gone(ticket)
                        .map(RejoinRoutes::gone)
                        .orElseGet(() -> {
                            String detail = "no seat has this ticket; join again";
                            boolean isHere = candidates.stream().anyMatch(match -> !match.isClosed());
                            return isHere ? Problem.notFound(detail) : new NotOnThisNode(detail);
                        })),
                request);
    }

    private void byTicketFromStore(Context request) throws IOException {
        Ticket ticket = ticketOf(request);
        if (sleepers.wake(ticket, guests.unnamed(request))) {
            byTicket(request);
            return;
        }
        throw history.storedResult(MatchTag.of(ticket))
                .map(match -> gone(
                        Tickets.Gone.of(Departure.after(Objects.requireNonNull(match.outcome())), match.matchId())))
                .orElseGet(() -> Problem.notFound("no seat has this ticket; join again"));
    }

    private void byIdentity(String matchId, Context request) {
        String identity = guests.requireIdentity(request);
        LiveMatch match = matches.find(matchId)
                .filter(found -> !found.isClosed())
                .orElseThrow(() -> new NotOnThisNode("no such match is being played"));
        requireAvailable(match);
        admit(new ReservedSeat(match, match.seats().rejoinAs(identity).orElseThrow(RejoinRoutes::noSeat)), request);
    }

    private void admit(ReservedSeat reserved, Context request) {
        Seat seat = reserved.reservation().seat();
        String identity = seat.guest().identity();
        if (identity != null && !seat.isSpectator())
            saves.checkRejoin(
                    identity, seat.matchId(), reserved.match().gameVersion().info());
        admissions.send(reserved, request);
    }

    private void listOwn(Context request) throws IOException {
        String identity = guests.requireIdentity(request);
        List<LiveMatch> played =
                matches.all().stream().filter(match -> !match.isClosed()).toList();
        var here = new OwnMatches(
                OwnMatch.allOf(played.stream().flatMap(match -> match.asOpenMatch().stream()), identity),
                played.stream().map(LiveMatch::matchId).toList());
        boolean forAnotherNode = ForwardedCaller.of(request).isPresent();
        request.header("Cache-Control", "private, no-cache")
                .json(
                        forAnotherNode
                                ? here
                                : withSleepers(
                                        router.askEveryNode(request, OwnMatches.class, here)
                                                .all(),
                                        identity));
    }

    private OwnMatches withSleepers(List<OwnMatches> awake, String identity) {
        Set<String> played = awake.stream()
                .flatMap(node -> Objects.requireNonNull(node.playedThere).stream())
                .collect(Collectors.toSet());
        List<OwnMatch> asleep = OwnMatch.allOf(sleepers.of(identity, played).stream(), identity);
        var order = Comparator.comparing(OwnMatch::yourTurn)
                .thenComparing(OwnMatch::startedAt)
                .reversed();
        return new OwnMatches(
                Stream.concat(awake.stream().flatMap(node -> node.items.stream()), asleep.stream())
                        .sorted(order)
                        .toList(),
                null);
    }

    private static Ticket ticketOf(Context request) {
        return Optional.ofNullable(RequestBodies.json(request, Rejoin.class).ticket)
                .flatMap(Ticket::parse)
                .orElseThrow(() -> Problem.badRequest("\"ticket\" must be 32 hex digits"));
    }

    private static void requireAvailable(LiveMatch match) {
        if (!match.isAvailable()) throw RequestRefusal.beingBroughtBack("the match");
    }

    private static Problem gone(Tickets.Gone gone) {
        return new Problem(HttpStatus.GONE, gone.detail())
                .with("reason", gone.reason())
                .with("matchId", gone.matchId())
                .with("until", gone.until())
                .with("ticket", gone.nextTicket());
    }

    private static Problem noSeat() {
        return Problem.notFound("you have no seat in an open match with this ID");
    }
}
