package cabinet.server.lobby;

import cabinet.server.cluster.FillingMatches;
import cabinet.server.cluster.FillingMatches.Opening;
import cabinet.server.cluster.Node;
import cabinet.server.cluster.Relay;
import cabinet.server.http.Relayed;
import cabinet.server.http.Routes;
import cabinet.server.match.ReservedSeat;
import cabinet.server.refusal.RequestRefusal;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Seats a guest in the public match that is filling, on whichever node that is. */
public record QuickPlay(Matchmaker matchmaker, WaitingMatches waiting, FillingMatches openings, Reception reception)
        implements Routes {

    /** Each try that fails means that others filled a match meanwhile. */
    private static final int MAX_TRIES = 1_000;

    private enum Attempt {
        ANSWERED,
        NO_ROOM,
        REFUSED
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/game-types/{id}/join", reception.relay().waiting(this::join));
    }

    private void join(Context request) throws IOException {
        String gameType = matchmaker.gameVersion(request.pathParam("id")).gameType();
        JoinRequest join = JoinRequest.read(request, reception.guests()).withoutTeam();
        Optional<Relayed> relayed = Relayed.of(request);
        if (relayed.isPresent()) {
            if (!seatHere(gameType, join, relayed.get().note(), request))
                request.status(HttpStatus.MISDIRECTED_REQUEST);
            return;
        }
        Set<String> tried = new HashSet<>();
        Set<String> refusing = new HashSet<>();
        Optional<Opening> opening = Optional.of(openings.current(gameType));
        for (int tries = 0; opening.isPresent() && tries < MAX_TRIES; tries++) {
            Attempt attempt = tryOpening(opening.get(), gameType, join, request);
            if (attempt == Attempt.ANSWERED) return;
            tried.add(opening.get().node());
            if (attempt == Attempt.REFUSED) refusing.add(opening.get().node());
            opening = openings.after(opening.get(), gameType, tried, refusing);
        }
        // No node will have the guest, so this one's own answer says why.
        seatHere(gameType, join, Opening.on(reception.nodes().id()).permit(), request);
    }

    private Attempt tryOpening(Opening opening, String gameType, JoinRequest join, Context request) throws IOException {
        if (opening.node().equals(reception.nodes().id())) {
            try {
                return seatHere(gameType, join, opening.permit(), request) ? Attempt.ANSWERED : Attempt.NO_ROOM;
            } catch (RequestRefusal refusal) {
                if (refusal.kind() != RequestRefusal.Kind.UNAVAILABLE) throw refusal;
                return Attempt.REFUSED;
            }
        }
        Optional<Node> node = reception.nodes().find(opening.node());
        if (node.isEmpty()) return Attempt.REFUSED;
        Relay relay = reception.relay();
        Optional<HttpResponse<byte[]>> answer = relay.ask(node.get(), relay.nodeRequest(request, opening.permit()))
                .join();
        if (answer.filter(Relay::isMisdirected).isPresent()) return Attempt.NO_ROOM;
        if (answer.filter(Relay::isForTheCaller).isEmpty()) return Attempt.REFUSED;
        Relay.answerWith(answer.get(), request);
        return Attempt.ANSWERED;
    }

    private boolean seatHere(String gameType, JoinRequest join, String permit, Context request) {
        Optional<ReservedSeat> seated = permit.isEmpty()
                ? waiting.of(gameType)
                        .flatMap(match -> matchmaker.join(match, join).stream())
                        .findFirst()
                : matchmaker.quickPlay(gameType, join, permit);
        seated.ifPresent(seat -> reception.admit(seat, request));
        return seated.isPresent();
    }
}
