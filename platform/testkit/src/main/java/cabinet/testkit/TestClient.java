package cabinet.testkit;

import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Event;
import cabinet.api.Input;
import cabinet.api.Player;
import cabinet.client.Happening;
import cabinet.client.Replica;
import cabinet.client.Session;
import cabinet.engine.TurnedAway;
import cabinet.engine.match.Match;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.PlatformChat;
import cabinet.wire.Decoder;
import cabinet.wire.Messages;
import cabinet.wire.Schema;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A player or spectator of a {@link TestMatch}. What it sees has come through real packets. */
public final class TestClient {
    private final Match match;
    private final Viewer viewer;
    private final Session session;
    private final SimulatedLink up;
    private final SimulatedLink down;
    private final Decoder.Entities entities;
    private final List<Happening> events = new ArrayList<>();
    private final List<byte[]> packets = new ArrayList<>();
    private boolean connected;
    private boolean seated = true;
    private @Nullable String turnedAway;

    TestClient(Match match, Viewer viewer, Schema schema, int origin, RandomGenerator random) {
        this.match = match;
        this.viewer = viewer;
        this.session = new Session(schema, origin);
        this.up = new SimulatedLink(random);
        this.down = new SimulatedLink(random);
        this.entities = (type, id) -> match.entity(id)
                .orElseThrow(() -> new AssertionError("entity " + id + " is despawned; read it from replica()"));
        rejoin();
    }

    /** This client's player in the match's world; for a spectator, the one they follow. */
    public Player player() {
        if (match.entity(viewer.playerId()).orElse(null) instanceof Player player) return player;
        throw new IllegalStateException(
                seated
                        ? "this client is a screen, or a spectator who follows nobody"
                        : "this person has no player any more; keep what player() gave while they had a seat");
    }

    public <T> TestClient hold(Input<T> input, T value) {
        session.controls().hold(input.name(), PlainValues.from(input.name(), input.codec(), value));
        return this;
    }

    public <T> TestClient send(Command<T> command, T value) {
        session.controls().send(command.name(), PlainValues.from(command.name(), command.codec(), value));
        return this;
    }

    /** Says a line of chat to everyone. */
    public TestClient say(String text) {
        session.controls().say("everyone", text);
        return this;
    }

    public TestClient sayToTeam(String text) {
        session.controls().say("team", text);
        return this;
    }

    /** The lines of chat that have arrived, each once, as {@code "Ada: hello"}, or the text alone for the game's own. */
    public List<String> chat() {
        return heard(PlatformChat.LINE).stream()
                .map(line -> line.from() == 0 ? line.text() : line.name() + ": " + line.text())
                .toList();
    }

    /** Claims that this player's screen shows others as they were so many ticks before their input applies. */
    public TestClient lagBy(double ticks) {
        session.controls().lagBy(ticks);
        return this;
    }

    /** Has a spectator follow this player. */
    public TestClient follow(Player player) {
        session.controls().follow(player.id());
        return this;
    }

    /** This client's copy of an entity's component, if it has been sent one. */
    public <T> Optional<T> sees(Entity entity, Component<T> component) {
        return seen(entity.id(), component);
    }

    /** This client's copy of a component of the world itself. */
    public <T> Optional<T> sees(Component<T> component) {
        return seen(Messages.WORLD, component);
    }

    /** The values of this event that have arrived, in order. */
    public <T> List<T> heard(Event<T> event) {
        return events.stream()
                .filter(happening -> happening.name().equals(event.name()))
                .map(happening -> PlainValues.to(event.name(), event.codec(), happening.value(), entities))
                .toList();
    }

    /** The client's replica and controls by name and plain value, as a program in any language has them. */
    public Session session() {
        return session;
    }

    public Replica replica() {
        return session.replica();
    }

    /** Every event that has arrived, in order. */
    public List<Happening> events() {
        return Collections.unmodifiableList(events);
    }

    /** Every packet the host has sent this client, lost ones too. */
    public List<byte[]> packets() {
        return Collections.unmodifiableList(packets);
    }

    /** The reason, if the rules have refused or dismissed this person. One who was refused has no {@link #player}. */
    public Optional<String> turnedAway() {
        return Optional.ofNullable(turnedAway);
    }

    /** Loses the connection but keeps the seat, which here never lapses. */
    public void drop() {
        connected = false;
        viewer.drop();
        match.applyChanges();
    }

    /** Opens a new connection to the same seat. */
    public void rejoin() {
        up.cut();
        down.cut();
        session.reconnect();
        viewer.connect();
        match.applyChanges();
        connected = true;
    }

    boolean hasLeft() {
        return !seated;
    }

    /** Says goodbye. */
    public void leave() {

        giveUpSeat();
        match.applyChanges();
    }

    void turnAwayIfMeant(TurnedAway gone) {
        if (gone.person() != viewer.person() || !seated) return;
        turnedAway = gone.reason();
        giveUpSeat();
    }

    private void giveUpSeat() {
        connected = false;
        seated = false;
        viewer.leave();
    }

    void upload(Network network) {
        if (!connected) return;
        up.send(session.write(new WireWriter()).toBytes(), match.tick(), network);
        up.deliver(match.tick(), packet -> {
            if (!viewer.receive(WireReader.of(packet))) throw new AssertionError("the host refused a packet");
        });
    }

    void download(Network network) {
        if (!connected) return;
        if (viewer.overflowed()) rejoin();
        viewer.send((bytes, length) -> {
            byte[] packet = Arrays.copyOf(bytes, length);
            packets.add(packet);
            down.send(packet, match.tick(), network);
        });
        down.deliver(match.tick(), packet -> session.read(WireReader.of(packet).seek(1), events::add));
    }

    private <T> Optional<T> seen(int id, Component<T> component) {
        return replica()
                .entity(id)
                .filter(entity -> entity.has(component.name()))
                .map(entity ->
                        PlainValues.to(component.name(), component.codec(), entity.get(component.name()), entities));
    }
}
