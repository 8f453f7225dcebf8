package cabinet.server.lobby;

import cabinet.server.cluster.Membership;
import cabinet.server.cluster.Node;
import cabinet.server.cluster.NodeRequest;
import cabinet.server.cluster.Relay;
import cabinet.server.http.Problem;
import cabinet.server.http.Relayed;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.identity.Subnet;
import cabinet.server.json.Json;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Optional;
import java.util.Set;

/** Moves a draining node's rooms to another, each once it is between matches, so that their codes keep working. */
public record RoomMoves(Rooms rooms, Membership nodes, Relay relay) implements Routes {
    private static final String PATH = "/api/nodes/rooms";

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post(PATH, this::adopt);
    }

    /** Waits for the other node. */
    public void moveIdleRooms() {
        for (Room room : rooms.all()) {
            Optional<Room.Saved> saved = room.saveIfIdle();
            Optional<Node> heir = nodes.leastLoaded(Set.of(nodes.id()));
            if (saved.isEmpty() || heir.isEmpty()) continue;
            Relayed self = new Relayed(
                    Subnet.literal("127.0.0.1").orElseThrow(), heir.get().url(), null, "");
            var answer = relay.ask(heir.get(), NodeRequest.of("POST", PATH, Json.write(saved.get()), self))
                    .join();
            if (answer.filter(reply -> reply.statusCode() == HttpStatus.NO_CONTENT.getCode())
                    .isEmpty()) return;
            rooms.forget(room);
        }
    }

    private void adopt(Context request) {
        if (Relayed.of(request).isEmpty()) throw new Problem(HttpStatus.UNAUTHORIZED, "only another node may ask this");
        rooms.adopt(RequestBodies.json(request, Room.Saved.class));
        request.status(HttpStatus.NO_CONTENT);
    }
}
