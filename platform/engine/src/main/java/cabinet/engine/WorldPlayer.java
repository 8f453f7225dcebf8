package cabinet.engine;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.engine.Platform.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A player: an entity that also has a name, input, a team, a target and entities of its own. */
final class WorldPlayer extends WorldEntity implements Player {
    final Set<WorldEntity> spawned = new LinkedHashSet<>();
    final HeldInput[] inputs;

    /** The player's own viewer, and the spectators who follow them. */
    final List<Viewer> viewers = new ArrayList<>();

    final List<WorldPlayer> targeters = new ArrayList<>();

    @Nullable
    WorldPlayer target;

    @Nullable
    String identity;

    /** The player that this person became by joining again. */
    @Nullable
    WorldPlayer later;

    private final String name;
    private final boolean bot;
    private final Choices options;
    private final Optional<Player> asTarget = Optional.of(this);
    private Status status;
    private int team;
    private @Nullable WorldPlayer earlier;
    private boolean out;
    private boolean playedToTheEnd;
    private boolean leaving;

    WorldPlayer(GameWorld world, int id, String name, Status status, int team, Map<String, ?> options) {
        super(world, id, null);
        this.name = name;
        this.bot = status == Status.BOT;
        this.status = status;
        this.team = team;
        this.options = new Choices("rules.playerOption", world.rules.playerOptions, options);
        this.inputs = world.rules.inputs.stream().map(HeldInput::new).toArray(HeldInput[]::new);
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
        return (T) held(input).value();
    }

    @Override
    public <T> T option(Option<T> option) {
        requireKnownToBot("options");
        return options.get(option);
    }

    @Override
    public int team() {
        return team;
    }

    @Override
    public void setTeam(int newTeam) {
        world.requireWritable();
        team = Checks.between(0, world.rules.teams.size() - 1, newTeam, "setTeam");
        setStatus(status);
        world.listener.changedTeam(this);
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
        if (status == Status.CONNECTED && !leaving) playedToTheEnd = true;
    }

    @Override
    public Optional<Player> earlier() {
        return Optional.ofNullable(earlier);
    }

    @Override
    public Entity spawn() {
        if (!exists()) throw new IllegalStateException(this + " has left and cannot spawn");
        WorldEntity entity = world.spawn(this);
        spawned.add(entity);
        return entity;
    }

    @Override
    public List<Entity> owned(Component<?> component) {
        List<Entity> found = new ArrayList<>(spawned.size());
        for (WorldEntity entity : spawned) {
            if (entity.has(component)) found.add(entity);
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
    WorldPlayer ownerOrNull() {
        return this;
    }

    Status status() {
        return status;
    }

    boolean isOut() {
        return out;
    }

    void succeed(WorldPlayer sameOneBefore) {
        earlier = sameOneBefore;
        sameOneBefore.later = this;
    }

    /** Whether this is a person who is gone or disconnected, and went before their game was over. */
    boolean hasQuit() {
        return !bot && status != Status.CONNECTED && !playedToTheEnd;
    }

    /** Before the game hears of it, since it may answer by marking the player out. */
    void beginLeaving() {
        leaving = true;
    }

    void setStatus(Status next) {
        status = next;
        set(Platform.PLAYER, new Platform.Identity(name, team, status));
    }

    @SuppressWarnings("ReferenceEquality") // Inputs are constants, and this runs for every player every tick.
    HeldInput held(Input<?> input) {
        for (HeldInput held : inputs) {
            if (held.input == input) return held;
        }
        throw new IllegalArgumentException("input \"" + input.name() + "\" is not declared by rules.accepts");
    }

    void resetInputs() {
        for (HeldInput input : inputs) input.reset();
    }

    /** Takes the player out of play, with all that hangs on them. */
    void depart() {
        setTarget(null);
        for (WorldPlayer targeter : List.copyOf(targeters)) targeter.setTarget(null);
        for (WorldEntity entity : List.copyOf(spawned)) entity.despawn();
        vanish();
    }

    private void requireKnownToBot(String what) {
        WorldPlayer looking = world.bot();
        if (looking != null && looking != this) throw hiddenFromBots("another player's " + what);
    }

    private static IllegalStateException hiddenFromBots(String what) {
        return new IllegalStateException("a bot cannot see " + what + "; send it in a component");
    }
}
