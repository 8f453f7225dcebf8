package cabinet.server.cluster;

import cabinet.server.cluster.FillingMatches.Attempt;
import cabinet.server.cluster.FillingMatches.Opening;
import cabinet.server.http.RequestBodies;
import cabinet.server.json.Json;
import cabinet.server.refusal.RequestRefusal;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.javalin.http.Context;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Both ends of an errand between nodes. Whatever another node refuses is tried here, whose own refusal then says why. */
record NodeErrand<T, R>(
        String path,
        Class<T> task,
        Class<R> answer,
        BiFunction<T, Permit, Optional<R>> here,
        Membership membership,
        NodeClient client,
        FillingMatches filling)
        implements RequestRouter.Errand<T, R> {
    @Override
    public R runWhereFilling(String gameType, T given) {
        List<R> answers = new ArrayList<>();
        filling.tryInTurn(gameType, opening -> attempt(opening, given, answers));
        return answers.isEmpty() ? runHere(given) : answers.get(0);
    }

    @Override
    public R runOnLeastLoaded(T given) {
        membership.announceNow();
        return membership
                .leastLoaded(Set.of())
                .filter(node -> !node.id().equals(membership.id()))
                .flatMap(node -> client.post(node, path, Json.write(given), PermitId.draw()))
                .filter(NodeReply::isSuccess)
                .map(this::answerIn)
                .orElseGet(() -> runHere(given));
    }

    void serve(Context request, Forwarding from) {
        here.apply(RequestBodies.json(request, task), filling.permit(from.permit()))
                .ifPresentOrElse(request::json, () -> request.status(NodeReply.NOT_THERE));
    }

    private Attempt attempt(Opening opening, T given, List<R> answers) {
        if (opening.node().equals(membership.id())) {
            try {
                here.apply(given, filling.permit(opening.permit())).ifPresent(answers::add);
            } catch (RequestRefusal refusal) {
                if (refusal.kind() != RequestRefusal.Kind.UNAVAILABLE) throw refusal;
                return Attempt.REFUSED;
            }
        } else {
            Optional<NodeReply> reply = membership
                    .find(opening.node())
                    .flatMap(node -> client.post(node, path, Json.write(given), opening.permit()));
            if (reply.filter(it -> it.isSuccess() || it.isNotThere()).isEmpty()) return Attempt.REFUSED;
            reply.filter(NodeReply::isSuccess).map(this::answerIn).ifPresent(answers::add);
        }
        return answers.isEmpty() ? Attempt.NO_ROOM : Attempt.ANSWERED;
    }

    private R runHere(T given) {
        return here.apply(given, Permit.fresh()).orElseThrow();
    }

    private R answerIn(NodeReply reply) {
        try {
            return Json.MAPPER.readValue(reply.text(), answer);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
