package cabinet.testkit;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.GameType;
import cabinet.api.Option;
import cabinet.api.Saved;
import cabinet.api.World;
import cabinet.engine.CodeScope;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.PackageFiles;
import cabinet.engine.Phase;
import cabinet.engine.Resources;
import cabinet.engine.Standing;
import cabinet.engine.Stay;
import cabinet.engine.TurnedAway;
import cabinet.engine.match.Match;
import cabinet.engine.record.JournalEntry;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.SavedField;
import cabinet.engine.rules.Setting;
import cabinet.wire.CodecJson;
import cabinet.wire.Outcome;
import cabinet.wire.ValueJson;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A real match with real packets, but no thread, socket or clock: nothing happens until {@link #step}.
 *
 * <pre>{@code
 * var match = TestMatch.of(new Pellets(), 1);
 * var ada = match.join("Ada");
 * match.start();
 * ada.hold(STEER, Direction.LEFT);
 * match.step(3);
 * assertEquals(Optional.of(new Cell(2, 5)), ada.sees(ada.player(), DOT));
 * }</pre>
 */
public final class TestMatch implements AutoCloseable {
    private final Resources resources = new Resources();
    private final Game game;
    private final Match match;
    private final int origin;
    private final SplittableRandom random;
    private final List<TestClient> clients = new ArrayList<>();
    private final Map<String, Object> options = new HashMap<>();
    private final Map<String, ObjectNode> savedData = new HashMap<>();
    private final Map<String, String> claims = new HashMap<>();
    private Network network = Network.PERFECT;
    private Occasion occasion = Occasion.PUBLIC;
    private @Nullable Map<String, Object> planned;

    /** @param origin what ticks and sequences count on from: 0, except to test their wrap */
    public TestMatch(GameType type, PackageFiles files, long seed, int origin) {
        try {
            this.game = Game.define(type, files, CodeScope.NONE, resources, seed);
        } catch (RuntimeException e) {
            resources.close();
            throw e;
        }
        this.match = new Match(game, seed, () -> 0, origin);
        this.origin = origin;
        this.random = new SplittableRandom(seed).split();
    }

    /** A waiting match. The seed decides the world's dice, the bots' and the network's. */
    public static TestMatch of(GameType type, long seed) {
        return new TestMatch(type, PackageFiles.beside(type.getClass()), seed, 0);
    }

    /** The same, for a game type whose files are in a folder, as a script's are. */
    public static TestMatch of(GameType type, Path folder, long seed) {
        return new TestMatch(type, PackageFiles.in(folder), seed, 0);
    }

    /** Sets a room option, before the start. */
    public <T> TestMatch option(Option<T> option, T value) {
        options.put(option.name(), PlainValues.from(option.name(), option.codec(), value));
        return this;
    }

    /** Has the rules take the match for a private room's, before the start. */
    public TestMatch inPrivateRoom() {
        occasion = Occasion.PRIVATE;
        return this;
    }

    /** Gives the person of this name a saved value, before they join. */
    public <T> TestMatch withSaved(String name, Saved<T> field, T value) {
        ObjectNode data = savedData.computeIfAbsent(name, first -> JsonNodeFactory.instance.objectNode());
        data.set(savedField(field.name()).name(), ValueJson.write(field.name(), field.codec(), value));
        match.load(name, data.deepCopy());
        return this;
    }

    /** Gives the person of this name the claims of a site's token, before they join. */
    public TestMatch withClaims(String name, Map<String, ?> plainValues) {
        claims.put(name, new ObjectMapper().valueToTree(plainValues).toString());
        return this;
    }

    /** A saved field by its name, as for a script. Its values are plain, as those of a {@link #component} are. */
    public Saved<Object> savedField(String name) {
        SavedField field = game.info().saves().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the game has no saved field \"" + name + "\""));
        @SuppressWarnings("unchecked") // Any value is an Object.
        Codec<Object> plain = (Codec<Object>) CodecJson.parse(field.codec());
        return Saved.of(name, plain, ValueJson.read(name, plain, field.initial()));
    }

    /** Changes every client's link from now on. */
    public TestMatch network(Network conditions) {
        network = conditions;
        return this;
    }

    /** Seats and connects a person. One who left and joins under the same name is the same person. See {@link TestClient#turnedAway}. */
    public TestClient join(String name) {
        return join(name, Map.of());
    }

    /** The same, with player options as a client sends them. */
    public TestClient join(String name, Map<String, ?> playerOptions) {
        return join(name, playerOptions, null);
    }

    /** The same, asking for a team by its index, as in a private room. */
    public TestClient joinTeam(String name, int team) {
        return join(name, Map.of(), team);
    }

    /** Connects a spectator. */
    public TestClient watch() {
        return connect(match.watch());
    }

    /** Connects a room's shared screen, whose {@link TestClient#send} takes the screen's commands. */
    public TestClient screen() {
        if (!game.info().hasScreens())
            throw new IllegalStateException(
                    "the game has no shared screen: it sends nothing to SCREENS and takes no screen command");
        TestClient screen = connect(match.addScreen());
        screen.session().controls().asScreen();
        return screen;
    }

    /** Starts play with just the people who have joined. */
    public TestMatch start() {
        return start(false);
    }

    /** Starts play with bots, as a public match does. */
    public TestMatch startWithBots() {
        return start(true);
    }

    /** Runs one tick: input goes up, systems run, packets come down. */
    public TestMatch step() {
        clients.removeIf(TestClient::hasLeft);
        for (TestClient client : clients) client.upload(network);
        Phase before = match.phase();
        if (game.info().runsWhileWaiting() && !options.equals(planned)) plan();
        match.step();
        takeSeatsAway();
        if (before != match.phase()) match.announce(Outcome.FINISHED, match.standings());
        for (TestClient client : clients) client.download(network);
        if (match.takeWishToStart() && game.info().canStart(world().players().size(), false))
            match.start(options, false, occasion);
        return this;
    }

    public TestMatch step(int ticks) {
        for (int i = 0; i < ticks; i++) step();
        return this;
    }

    /** Steps until the condition holds, and fails if it has not within so many ticks. */
    public TestMatch stepUntil(BooleanSupplier condition, int maxTicks) {
        for (int left = maxTicks; !condition.getAsBoolean(); left--) {
            if (left == 0) throw new AssertionError("the condition did not hold within " + maxTicks + " ticks");
            step();
        }
        return this;
    }

    /** The whole world, to assert on or to arrange. */
    public World world() {
        return match.world();
    }

    /**
     * A script's component by its name, for {@link #world} and for clients. Its values are plain: a record is a {@code Map}, and a
     * choice its name. A {@code Component.of} with the same name and an equal codec does as well.
     */
    public Component<Object> component(String name) {
        Component<?> own = game.remote()
                .component(name)
                .orElseThrow(() -> new IllegalArgumentException("no script has declared a component \"" + name + "\""));
        @SuppressWarnings("unchecked") // Any value is an Object.
        Codec<Object> plain = (Codec<Object>) CodecJson.plain(own.codec());
        return Component.of(name, plain);
    }

    public boolean hasEnded() {
        return match.phase() == Phase.ENDED;
    }

    public boolean isClosedToNewcomers() {
        return match.admittance().isClosed();
    }

    /** Everyone who played, best first, as things stand. */
    public List<Standing> standings() {
        return match.standings();
    }

    /** In an endless match: the results of those who have left since the last call. */
    public List<Standing> takeStays() {
        return match.takeStays().stream().map(Stay::standing).toList();
    }

    /** Writes the match's journal from now on. What a test arranges in {@link #world} is not in it. */
    public TestMatch journalTo(Consumer<JournalEntry> sink) {
        match.journalTo(sink);
        return this;
    }

    /** A fingerprint of the whole world, equal for equal seeds and inputs. */
    public String stateHash() {
        return match.stateHash();
    }

    @Override
    public void close() {
        resources.close();
    }

    private TestClient join(String name, Map<String, ?> playerOptions, @Nullable Integer team) {
        Map<String, Object> chosen = Setting.complete(game.info().playerOptions(), playerOptions);
        if (isClosedToNewcomers()) throw new IllegalStateException("the rules have closed the match to newcomers");
        plan();
        return connect(match.admit(new Entrant(name, chosen, name, team, false, claims.get(name))));
    }

    private TestMatch start(boolean bots) {
        // One waiting tick, so that clients know their seat and a command sent now counts in the first tick of play.
        step();
        if (world().isWaiting()) match.start(options, bots, occasion);
        takeSeatsAway();
        return this;
    }

    private TestClient connect(Viewer viewer) {
        TestClient client = new TestClient(match, viewer, game.info().schema(), origin, random.split());
        clients.add(client);
        takeSeatsAway();
        return client;
    }

    private void plan() {
        planned = Map.copyOf(options);
        match.plan(planned, occasion);
    }

    private void takeSeatsAway() {
        for (TurnedAway gone : match.admittance().takeTurnedAway()) {
            if (!hasEnded()) clients.forEach(client -> client.turnAwayIfMeant(gone));
        }
    }
}
