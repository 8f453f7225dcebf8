package cabinet.client;

import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Ticket;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A client in a seat. It answers each packet, repeats what must be answered, and rejoins by itself when the link is
 * lost or the host restarts. The public methods are for any thread; all else runs on the client's.
 */
public final class Connection {
    private static final long REPEAT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long REJOIN_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long LAST_COMMANDS_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A host that was down for longer does not resume its matches. */
    private static final long GIVE_UP_NANOS = TimeUnit.MINUTES.toNanos(10);

    private enum State {
        GREETING,
        PLAYING,
        /** Without a socket, until the host answers a rejoin. */
        REJOINING,
        PARTED
    }

    private final CabinetClient client;
    private final Session session;
    private final Listener listener;
    private final CompletableFuture<Parting> parting = new CompletableFuture<>();
    private volatile @Nullable String partingDetail;
    private final WireWriter out = new WireWriter();
    private final int packetBytes;
    private volatile Admission admission;
    private State state = State.GREETING;
    private @Nullable ClientSocket socket;
    private @Nullable String outcome;
    private boolean leaving;
    private long goodbyeAt;
    private boolean dismissed;
    private boolean asking;
    private long key;
    private long lastSent;
    private long lastHeard;
    private long lastPlayed = System.nanoTime();
    private long lastAsked = lastPlayed - REJOIN_EVERY_NANOS;

    Connection(CabinetClient client, Admission admission, Session session, Listener listener) {
        this.client = client;
        this.admission = admission;
        this.session = session;
        this.packetBytes = admission.protocol().packetBytes();
        this.listener = listener;
        if (Boolean.TRUE.equals(admission.screen())) session.controls().asScreen();
    }

    /** The newest admission, whose ticket changes with each rejoin. */
    public Admission admission() {
        return admission;
    }

    /** Completes when the seat is gone, or exceptionally with what the listener threw. */
    public CompletableFuture<Parting> parting() {
        return parting.copy();
    }

    /** What the host said of a seat that it took, once it is gone. After {@code refused} and {@code dismissed} these are the game's words. */
    public Optional<String> partingDetail() {
        return Optional.ofNullable(partingDetail);
    }

    /** Reads the replica or sets the controls from outside a listener. */
    public <T> CompletableFuture<T> with(Function<Session, T> action) {
        return CompletableFuture.supplyAsync(() -> action.apply(session), client.loop);
    }

    /** Says goodbye, once the host has the commands that were sent before, or after a second. */
    public CompletableFuture<Parting> leave() {
        client.loop.execute(() -> beginLeaving(LAST_COMMANDS_NANOS));
        return parting();
    }

    void open() {
        try {
            socket = client.openSocket(admission, this::receive);
            state = State.GREETING;
            lastHeard = System.nanoTime();
            send();
        } catch (IOException e) {
            lose();
        }
    }

    void beat(long now) {
        if (state == State.REJOINING) {
            if (now - lastPlayed > GIVE_UP_NANOS) part("unreachable");
            else if (!asking && now - lastAsked > REJOIN_EVERY_NANOS) rejoin();
        } else if (socket != null) {
            if (!socket.isOpen() || now - lastHeard > SILENCE_NANOS) lose();
            else if (now - lastSent > REPEAT_NANOS) send();
        }
    }

    void part(String reason) {
        closeSocket();
        state = State.PARTED;
        client.forget(this);
        parting.complete(new Parting(reason));
    }

    /** One goodbye, unrepeated, for a client that is closing. */
    void abandon() {
        beginLeaving(0);
        send();
        part("closed");
    }

    private void beginLeaving(long patienceNanos) {
        leaving = true;
        goodbyeAt = System.nanoTime() + patienceNanos;
    }

    private void receive(WireReader packet) {
        try {
            switch (packet.i8()) {
                case Packets.GAME_DATA -> receiveData(packet);
                case Packets.TIMED_OUT -> lose();
                case Packets.DISCONNECT -> disconnected();
                default -> {
                    // An error matters only if game data stops, which the silence shows.
                }
            }
        } catch (RuntimeException e) {
            parting.completeExceptionally(e);
            abandon();
        }
    }

    private void receiveData(WireReader packet) {
        if (state == State.GREETING) {
            if (!Packets.isWelcome(packet)) return;
            key = Packets.keyOf(packet);
            state = State.PLAYING;
            session.reconnect();
        } else {
            if (Packets.isWelcome(packet) || !session.read(packet, this::hear)) return;
            lastPlayed = System.nanoTime();
            listener.onTick(session);
        }
        lastHeard = System.nanoTime();
        send();
    }

    private void hear(Happening event) {
        if (event.name().equals("result")) outcome = String.valueOf(((Map<?, ?>) event.value()).get("outcome"));
        listener.onEvent(event);
    }

    private void send() {
        if (socket == null) return;
        lastSent = System.nanoTime();
        int userId = admission.userId();
        boolean saysGoodbye = leaving && (session.controls().waitingCommands() == 0 || lastSent - goodbyeAt >= 0);
        if (state == State.PLAYING && !saysGoodbye) {
            session.write(Packets.input(userId, key, out), packetBytes);
            socket.send(out.array(), out.length());
            return;
        }
        byte[] packet = state == State.PLAYING
                ? Packets.goodbye(userId, key)
                : Packets.hello(userId, Ticket.parse(admission.ticket()).orElseThrow());
        socket.send(packet, packet.length);
    }

    private void disconnected() {
        dismissed = true;
        lose();
    }

    private void lose() {
        if (outcome != null || (leaving && state == State.PLAYING)) {
            part(outcome != null ? outcome : "left");
            return;
        }
        closeSocket();
        state = State.REJOINING;
    }

    private void rejoin() {
        asking = true;
        lastAsked = System.nanoTime();
        var unused = client.rejoinLater(admission).whenCompleteAsync(this::rejoined, client.loop);
    }

    private void rejoined(@Nullable Admission fresh, @Nullable Throwable failure) {
        asking = false;
        if (state != State.REJOINING) return;
        if (fresh != null && dismissed) {
            // The seat lives on, so the disconnect was another client's rejoin. Taking it back would start a fight.
            part("replaced");
        } else if (fresh != null) {
            admission = fresh;
            open();
        } else if (failure != null && failure.getCause() instanceof RefusedException refused && refused.isFinal()) {
            partingDetail = refused.getMessage();
            part(refused.problem().path("reason").asText(dismissed ? "replaced" : "unreachable"));
        }
    }

    private void closeSocket() {
        if (socket != null) socket.close();
        socket = null;
    }
}
