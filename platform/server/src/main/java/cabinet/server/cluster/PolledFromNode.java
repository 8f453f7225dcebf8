package cabinet.server.cluster;

import com.fasterxml.jackson.databind.util.RawValue;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Something that may be on another node. That node is asked in the background, so that reading never blocks. */
final class PolledFromNode implements RequestRouter.LiveView {
    private final Supplier<Optional<?>> here;
    private final NodeClient client;
    private final NodeRequest request;
    private final AtomicBoolean asking = new AtomicBoolean();
    private volatile Optional<?> latest = Optional.empty();

    PolledFromNode(Supplier<Optional<?>> here, NodeClient client, NodeRequest request) {
        this.here = here;
        this.client = client;
        this.request = request;
    }

    @Override
    public boolean exists() {
        if (!readHere()) take(client.find(request).join());
        return latest.isPresent();
    }

    @Override
    public Optional<?> read() {
        if (!readHere() && !asking.getAndSet(true)) {
            var unused = client.find(request).whenComplete((answer, unreachable) -> {
                if (answer != null && !readHere()) take(answer);
                asking.set(false);
            });
        }
        return latest;
    }

    private boolean readHere() {
        Optional<?> found = here.get();
        if (found.isPresent()) latest = found;
        return found.isPresent();
    }

    private void take(Optional<NodeReply> answer) {
        if (answer.isPresent() && !answer.get().isSuccess()) return;
        latest = answer.map(reply -> new RawValue(reply.text()));
    }
}
