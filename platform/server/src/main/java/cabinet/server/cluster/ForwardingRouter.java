package cabinet.server.cluster;

import cabinet.server.cluster.FillingMatches.Attempt;
import cabinet.server.cluster.FillingMatches.Opening;
import cabinet.server.http.ForwardedCaller;
import cabinet.server.json.Json;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Routes a request by repeating it on other nodes. Nobody keeps a directory of rooms, tickets or matches: a node that
 * does not have what is asked for asks the others, so there is nothing to rebuild and nothing to go stale. A request
 * that came from a node is never forwarded again.
 */
record ForwardingRouter(
        Membership membership,
        NodeClient client,
        FillingMatches filling,
        Function<Context, ForwardedCaller> callers,
        SignedRequests signedRequests,
        TransferRoutes transfers)
        implements RequestRouter {
    @Override
    public void addTo(RoutesConfig routes) {
        signedRequests.addTo(routes);
        transfers.addTo(routes);
    }

    @Override
    public <T, R> Errand<T, R> errand(
            String name, Class<T> task, Class<R> answer, BiFunction<T, Permit, Optional<R>> here) {
        var errand = new NodeErrand<>(TransferRoutes.pathOf(name), task, answer, here, membership, client, filling);
        transfers.serve(name, errand::serve);
        return errand;
    }

    /** The node whose ID gives the highest digest with the topic, so that others' coming and going seldom moves it. */
    @Override
    public void answerOnNodeFor(String topic, Context request, Handler here) throws Exception {
        Comparator<String> claim = Comparator.comparing(node -> DigestUtils.sha256Hex(node + topic));
        Optional<NodeReply> elsewhere = membership.others().stream()
                .filter(node -> !isFromNode(request) && claim.compare(node.id(), membership.id()) > 0)
                .max(Comparator.comparing(Node::id, claim))
                .flatMap(node ->
                        client.ask(node, forwarded(request, PermitId.NONE)).join())
                .filter(NodeReply::isForTheCaller);
        if (elsewhere.isPresent()) elsewhere.get().passOn(request);
        else here.handle(request);
    }

    @Override
    public Handler mayWait(Handler route) {
        return request -> {
            if (staysHere(request)) route.handle(request);
            else request.future(() -> client.runWaiting(route, request));
        };
    }

    @Override
    public void answerWhereFound(Context request, Handler here) throws Exception {
        try {
            here.handle(request);
        } catch (RuntimeException notHere) {
            // While the database is away, a result is still in the spool of the node that played the match.
            if (!(notHere instanceof NotOnThisNode || Database.isAwayIn(notHere))) throw notHere;
            if (isFromNode(request)) request.status(NodeReply.NOT_THERE);
            else if (membership.others().isEmpty()) throw notHere;
            else
                client.find(forwarded(request, PermitId.NONE))
                        .join()
                        .orElseThrow(() -> notHere)
                        .passOn(request);
        }
    }

    @Override
    public void answerOnLeastLoaded(Context request, Handler here) throws Exception {
        Optional<NodeReply> elsewhere = isFromNode(request) ? Optional.empty() : askLeastLoaded(request);
        if (elsewhere.isPresent()) {
            elsewhere.get().passOn(request);
            return;
        }
        here.handle(request);
        // The next request is placed by what this one has added.
        membership.announceNow();
    }

    @Override
    public void answerWhereFilling(Context request, String gameType, Seating here) {
        Optional<Forwarding> forwarding = Forwarding.of(request);
        if (forwarding.isPresent()) {
            if (!here.seat(filling.permit(forwarding.get().permit()))) request.status(NodeReply.NOT_THERE);
            return;
        }
        boolean answered = filling.tryInTurn(
                gameType,
                opening -> opening.node().equals(membership.id())
                        ? tryHere(opening, here)
                        : tryElsewhere(opening, request));
        // No node will have the guest, so this one's own answer says why.
        if (!answered) here.seat(Permit.fresh());
    }

    @Override
    public <T> Answers<T> askEveryNode(Context request, Class<T> type, T own) throws IOException {
        if (staysHere(request)) return new Answers<>(List.of(own), true);
        NodeRequest question = forwarded(request, PermitId.NONE).withGetForHead();
        var asked = membership.others().stream()
                .map(node -> client.ask(node, question))
                .toList();
        List<T> all = new ArrayList<>(List.of(own));
        for (var answer : asked) {
            Optional<NodeReply> reply = answer.join().filter(NodeReply::isSuccess);
            if (reply.isPresent()) all.add(Json.MAPPER.readValue(reply.get().text(), type));
        }
        return new Answers<>(all, all.size() == 1 + asked.size());
    }

    @Override
    public LiveView follow(Context handshake, String path, Supplier<Optional<?>> here) {
        Forwarding forwarding = new Forwarding(callers.apply(handshake), PermitId.NONE);
        return new PolledFromNode(here, client, NodeRequest.of("GET", path, "", forwarding));
    }

    private Optional<NodeReply> askLeastLoaded(Context request) {
        membership.announceNow();
        return membership
                .leastLoaded(Set.of())
                .filter(node -> !node.id().equals(membership.id()))
                .flatMap(node ->
                        client.ask(node, forwarded(request, PermitId.NONE)).join())
                .filter(NodeReply::isForTheCaller);
    }

    private Attempt tryHere(Opening opening, Seating here) {
        try {
            return here.seat(filling.permit(opening.permit())) ? Attempt.ANSWERED : Attempt.NO_ROOM;
        } catch (RequestRefusal refusal) {
            if (refusal.kind() != RequestRefusal.Kind.UNAVAILABLE) throw refusal;
            return Attempt.REFUSED;
        }
    }

    private Attempt tryElsewhere(Opening opening, Context request) {
        Optional<NodeReply> reply = membership
                .find(opening.node())
                .flatMap(node ->
                        client.ask(node, forwarded(request, opening.permit())).join());
        if (reply.isEmpty() || !reply.get().isForTheCaller()) return Attempt.REFUSED;
        if (reply.get().isNotThere()) return Attempt.NO_ROOM;
        reply.get().passOn(request);
        return Attempt.ANSWERED;
    }

    private NodeRequest forwarded(Context request, PermitId permit) {
        return NodeRequest.passingOn(request, new Forwarding(callers.apply(request), permit));
    }

    private boolean staysHere(Context request) {
        return isFromNode(request) || membership.others().isEmpty();
    }

    private static boolean isFromNode(Context request) {
        return Forwarding.of(request).isPresent();
    }
}
