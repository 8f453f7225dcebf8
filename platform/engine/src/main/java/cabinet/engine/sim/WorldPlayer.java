package cabinet.engine.sim;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Saved;
import cabinet.api.Spot;
import cabinet.engine.Entrant;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.PlatformComponents;
import cabinet.engine.rules.PlatformComponents.Status;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.PlatformEntries;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A player: an entity that also has a name, input, a team, a target and entities of its own. */
public final class WorldPlayer extends WorldEntity implements Player {
    final Set<WorldEntity> spawned = new LinkedHashSet<>();
    /** By the index of the input. */
    private final Object[] held;

    /** For the world's listener to keep its own about this player. */
    public @Nullable Object attachment;

    private final List<WorldPlayer> targeters = new ArrayList<>();
    private @Nullable WorldPlayer target;

    final @Nullable String identity;
    final SavedData.Values saved;

    /** See {@link Entrant#placed}. */
    final boolean placed;

    /** Their number by the order of joining. A bot has none. */
    int person = -1;

    int joinedAtTick;

    /** The player that this person became by joining again. */
    @Nullable
    WorldPlayer later;

    private final String name;
    private final @Nullable String claims;
    private final boolean bot;
    private final Choices options;
    private final Optional<Player> asTarget = Optional.of(this);
    private Status status;
    private int team;
    private @Nullable WorldPlayer earlier;
    private boolean out;
    private boolean playedToTheEnd;
    private boolean leaving;
    private boolean dismissed;

    WorldPlayer(GameWorld world, int id, Entrant who, Status status, int team) {
        super(world, id, null);
        this.name = who.name();
        this.identity = who.identity();
        this.claims = who.claims();
        this.placed = who.placed();
        this.saved = world.savedData.of(identity);
        this.bot = status == Status.BOT;
        this.status = status;
        this.team = team;
        this.options = new Choices("rules.playerOption", world.rules.playerOptions(), who.options());
        this.held = new Object[world.rules.inputs().size()];
        holdInitialValues();
        setStatus(status);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isBot() {
        return bot;
    }

    @Override
    @SuppressWarnings("unchecked") // A held value was decoded or checked by its input's codec.
    public <T> T input(Input<T> input) {
        requireKnownToBot("input");
        return (T) held[indexOf(input)];
    }

    @Override
    public <T> T option(Option<T> option) {
        requireKnownToBot("options");
        return options.get(option);
    }

    @Override
    public Optional<String> identity() {
        requireKnownToBot("identity");
        return Optional.ofNullable(identity);
    }

    @Override
    public Map<String, Object> claims() {
        requireKnownToBot("claims");
        return Newcomer.claimsIn(claims);
    }

    @Override
    public <T> T saved(Saved<T> field) {
        requireKnownToBot("saved data");
        return world.savedData.get(saved, field);
    }

    @Override
    public <T> Player setSaved(Saved<T> field, T value) {
        world.requireWritable();
        world.savedData.set(this, field, value);
        return this;
    }

    @Override
    public int team() {
        return team;
    }

    @Override
    public void setTeam(int newTeam) {
        world.requireWritable();
        team = Checks.between(0, world.rules.teams().size() - 1, newTeam, "setTeam");
        setStatus(status);
        world.listener.changedTeam(this);
        world.remote.changedTeam(this);
    }

    @Override
    public Optional<Player> target() {
        requireKnownToBot("target");
        return target == null ? Optional.empty() : target.asTarget;
    }

    @Override
    public void setTarget(@Nullable Player chosen) {
        world.requireWritable();
        WorldPlayer next = chosen != null && chosen.exists() && exists() ? (WorldPlayer) chosen : null;
        WorldPlayer previous = target;
        if (next == previous) return;
        if (previous != null) previous.targeters.remove(this);
        if (next != null) next.targeters.add(this);
        target = next;
        world.listener.retargeted(this, previous);
        world.remote.retargeted(this, next);
    }

    @Override
    public List<Player> targetedBy() {
        if (world.bot() != null) throw hiddenFromBots("who targets a player");
        return List.copyOf(targeters);
    }

    @Override
    public void markOut() {
        world.requireWritable();
        out = true;
        if (!isAbsent() && !leaving) playedToTheEnd = true;
    }

    @Override
    public Optional<Spot> saw(Entity entity, Component<?> position) {
        if (world.bot() != null) throw hiddenFromBots("where things were");
        boolean lags =
                !entity.isOwnedBy(this) && !world.rules.rewinds().positions().isEmpty();
        return world.trails.find(
                entity,
                position,
                lags ? (Integer) held[held.length - 1] / (double) PlatformEntries.LAG_PARTS_OF_A_TICK : null);
    }

    @Override
    public void tell(String text) {
        world.chat.announce(text, this);
    }

    @Override
    public void dismiss(String reason) {
        world.requireWritable();
        Checks.given(reason, "the reason of dismiss");
        if (bot || dismissed || leaving) return;
        dismissed = true;
        world.admittance.dismiss(this, reason);
    }

    @Override
    public Optional<Player> earlier() {
        return Optional.ofNullable(earlier);
    }

    @Override
    public Entity spawn() {
        if (!exists()) throw new IllegalStateException(this + " has left and cannot spawn");
        WorldEntity entity = world.spawnFor(this);
        spawned.add(entity);
        return entity;
    }

    @Override
    public List<Entity> owned(Component<?> component) {
        return owned(component, Queries.NO_OTHERS);
    }

    @Override
    public List<Entity> owned(Component<?> component, Component<?>... others) {
        List<Entity> found = new ArrayList<>(spawned.size());
        for (WorldEntity entity : spawned) {
            if (entity.has(component) && entity.hasAll(others)) found.add(entity);
        }
        return Collections.unmodifiableList(found);
    }

    @Override
    public <T> Player set(Component<T> component, T value) {
        super.set(component, value);
        return this;
    }

    @Override
    public void despawn() {
        throw new IllegalStateException(this + " cannot be despawned; remove their components instead");
    }

    @Override
    public String toString() {
        return "player " + id();
    }

    @Override
    public WorldPlayer ownerOrNull() {
        return this;
    }

    /** Unlike {@link #target}, whoever is looking. */
    public @Nullable WorldPlayer targetOrNull() {
        return target;
    }

    /** The live list, which the caller must not change. */
    public List<WorldPlayer> targeters() {
        return targeters;
    }

    /** The live set, which the caller must not change. */
    public Set<WorldEntity> spawned() {
        return spawned;
    }

    Status status() {
        return status;
    }

    public boolean isOut() {
        return out;
    }

    void succeed(WorldPlayer sameOneBefore) {
        earlier = sameOneBefore;
        sameOneBefore.later = this;
        world.remote.succeeded(this, sameOneBefore);
    }

    /** Whether this is a person who is gone or disconnected, and went before their game was over. */
    boolean hasQuit() {
        return !bot && isAbsent() && !playedToTheEnd;
    }

    /** Before the game hears of it, since it may answer by marking the player out. */
    void beginLeaving() {
        leaving = true;
    }

    void setStatus(Status next) {
        status = next;
        set(PlatformComponents.PLAYER, new PlatformComponents.Identity(name, team, status));
    }

    @SuppressWarnings("ReferenceEquality") // Inputs are constants, and this runs for every player every tick.
    int indexOf(Input<?> input) {
        List<Input<?>> inputs = world.rules.inputs();
        for (int i = 0; i < held.length; i++) {
            if (inputs.get(i) == input) return i;
        }
        throw new IllegalArgumentException("input \"" + input.name() + "\" is not declared by rules.accepts");
    }

    @Override
    public int readAhead() {
        return super.readAhead() + held.length;
    }

    void hold(int input, Object value) {
        held[input] = value;
        world.remote.held(this, input, world.rules.inputs().get(input), value);
    }

    void resetInputs() {
        holdInitialValues();
        world.remote.resetInputs(this);
    }

    private void holdInitialValues() {
        Arrays.setAll(held, i -> ownInitial(world.rules.inputs().get(i)));
    }

    @Override
    void addTo(StateHash hash, List<Column> columns) {
        super.addTo(hash, columns);
        hash.add(out)
                .add(playedToTheEnd)
                .add(target == null ? List.of() : List.of(target))
                .add(targeters)
                .add(spawned);
        hash.add(earlier == null ? List.of() : List.of(earlier));
        options.addTo(hash, world.rules.playerOptions());
        world.savedData.addTo(hash, this);
        for (int i = 0; i < held.length; i++) {
            Input<?> input = world.rules.inputs().get(i);
            hash.add(input.name(), input.codec(), held[i]);
        }
    }

    /** Takes the player out of play, with all that hangs on them. */
    void depart() {
        setTarget(null);
        for (WorldPlayer targeter : List.copyOf(targeters)) targeter.setTarget(null);
        for (WorldEntity entity : List.copyOf(spawned)) entity.despawn();
        vanish();
    }

    /** In a match that may sleep, being away between turns is part of playing. */
    private boolean isAbsent() {
        return world.maySleep() ? status == Status.LEFT : status != Status.CONNECTED;
    }

    private void requireKnownToBot(String what) {
        WorldPlayer looking = world.bot();
        if (looking != null && looking != this) throw hiddenFromBots("another player's " + what);
    }

    /** All players of all matches share the declared value, so one that could be changed is decoded as input is. */
    private static Object ownInitial(Input<?> input) {
        Object shared = input.initial();
        if (!Mutability.allowsMutable(input.codec()) || !Mutability.isMutable(shared)) return shared;
        WireWriter bytes = new WireWriter();
        Encoder.write(input.name(), input.codec(), shared, bytes);
        return Decoder.read(input.codec(), WireReader.of(bytes.toBytes()), Decoder.IDS);
    }

    private static IllegalStateException hiddenFromBots(String what) {
        return new IllegalStateException("a bot cannot see " + what + "; send it in a component");
    }
}
