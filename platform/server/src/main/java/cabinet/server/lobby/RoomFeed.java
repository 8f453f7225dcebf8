package cabinet.server.lobby;

import cabinet.server.cluster.NodeRequest;
import cabinet.server.cluster.Relay;
import cabinet.server.http.LiveFeeds;
import cabinet.server.http.Relayed;
import com.fasterxml.jackson.databind.util.RawValue;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** A room for its listeners. One on another node is asked for in the background, so that reading never blocks. */
final class RoomFeed implements LiveFeeds.Topic {
    private final Rooms rooms;
    private final Relay relay;
    private final String code;
    private final String lobbyUrl;
    private final NodeRequest nodeRequest;
    private final AtomicBoolean asking = new AtomicBoolean();
    private volatile Optional<?> latest = Optional.empty();

    RoomFeed(Rooms rooms, Relay relay, String code, String lobbyUrl, Relayed caller) {
        this.rooms = rooms;
        this.relay = relay;
        this.code = code;
        this.lobbyUrl = lobbyUrl;
        this.nodeRequest = NodeRequest.of("GET", "/api/rooms/" + code, "", caller);
    }

    /** Whether any node has the room. This may wait for the others. */
    boolean exists() {
        if (!readHere()) take(relay.askAll(nodeRequest).join());
        return latest.isPresent();
    }

    @Override
    public Optional<?> read() {
        if (!readHere() && !asking.getAndSet(true)) {
            var unused = relay.askAll(nodeRequest).whenComplete((answer, unreachable) -> {
                if (answer != null && !readHere()) take(answer);
                asking.set(false);
            });
        }
        return latest;
    }

    private boolean readHere() {
        Optional<RoomView> here = rooms.find(code).map(room -> room.view(lobbyUrl));
        if (here.isPresent()) latest = here;
        return here.isPresent();
    }

    private void take(Optional<HttpResponse<byte[]>> answer) {
        if (answer.isPresent() && answer.get().statusCode() != 200) return;
        latest = answer.map(reply -> new RawValue(new String(reply.body(), StandardCharsets.UTF_8)));
    }
}
