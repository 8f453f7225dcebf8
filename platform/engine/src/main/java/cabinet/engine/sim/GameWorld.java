package cabinet.engine.sim;

import cabinet.api.Audience;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Event;
import cabinet.api.Holder;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.engine.Entrant;
import cabinet.engine.Phase;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.Circle;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.PlatformComponents;
import cabinet.engine.rules.PlatformComponents.Status;
import cabinet.engine.rules.Reach;
import cabinet.engine.rules.RemoteWorld;
import cabinet.engine.rules.SightRange;
import cabinet.wire.Encoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The state of one match, and who is looking at it: the game itself, a bot, or a question that must change nothing. */
public final class GameWorld implements RemoteWorld.Mirror {
    /** Far above what a match can send, so that only a runaway loop meets it. */
    private static final int MAX_ENTITIES = 100_000;

    /** In an endless match IDs begin again after this one, which still takes three bytes on the wire. */
    private static final int LAST_ENDLESS_ID = (1 << 20) - 1;

    public final Game rules;
    public final WorldEntity root;
    public final Queries queries = new Queries(this);
    public final Admittance admittance = new Admittance(this);
    public final Chat chat = new Chat(this);

    /** Whoever encodes a changed value or an event adds it here. */
    public final TickChecksum checksum = new TickChecksum();

    final Columns columns;
    final SavedData savedData;
    final Trails trails;
    final RemoteWorld remote;
    WorldListener listener = WorldListener.NONE;

    // The slots written since they were last published or, if no system sends them, checked.
    private final List<Slot> sentChanges = new ArrayList<>();
    private final List<Slot> unsentChanges = new ArrayList<>();
    private final WireWriter scratch = new WireWriter();

    private final Map<Integer, WorldEntity> entities = new LinkedHashMap<>();
    private final Timers timers = new Timers();
    private final SeededRandom random;
    private Phase phase = Phase.WAITING;
    private List<WorldPlayer> present = List.of();
    private Choices options;
    private int lastId = Messages.WORLD;
    private int tick;
    private boolean over;
    boolean wantsToStart;
    private boolean rerun;
    private boolean maySleep;
    private boolean inPrivate;
    private boolean ranked;

    private WorldAccess access = WorldAccess.GAME;

    GameWorld(Game rules, long seed) {
        this.rules = rules;

        this.remote = rules.remote();
        this.savedData = new SavedData(this);
        this.columns = new Columns(rules.channels(), remote);
        this.random = new SeededRandom(new SplittableRandom(seed));
        this.options = new Choices("rules.roomOption", rules.roomOptions(), Map.of());
        this.root = new WorldEntity(this, Messages.WORLD, null);
        entities.put(root.id(), root);
        this.trails = new Trails(this);
    }

    @Override
    public int tick() {
        return tick;
    }

    @Override
    public RandomGenerator random() {
        if (access.random() != null) return access.random();
        requireWritable();
        return random;
    }

    @Override
    public <T> T option(Option<T> option) {
        return options.get(option);
    }

    @Override
    public boolean isPrivate() {
        return inPrivate;
    }

    @Override
    public List<Player> players() {
        return List.copyOf(present);
    }

    @Override
    public List<Entity> with(Component<?> component) {
        return queries.with(component, Queries.NO_OTHERS);
    }

    @Override
    public List<Entity> with(Component<?> component, Component<?>... others) {
        return queries.with(component, others);
    }

    @Override
    public List<Entity> near(double x, double y, double radius, Component<?> position, Component<?>... others) {
        return queries.near(x, y, radius, position, others);
    }

    @Override
    public Entity spawn() {
        return spawnFor(null);
    }

    @Override
    public void after(int ticks, Consumer<World> action) {
        requireWritable();
        timers.add(
                (long) tick + Checks.between(1, Integer.MAX_VALUE, ticks, "after"),
                Checks.given(action, "the action of world.after"));
    }

    @Override
    public void end() {
        requireWritable();
        over = true;
    }

    @Override
    public boolean isWaiting() {
        return phase == Phase.WAITING;
    }

    @Override
    public void start() {
        requireWritable();
        wantsToStart = isWaiting();
    }

    /** Whether the rules have asked for the start in the latest tick, and since the last call. */
    public boolean takeWishToStart() {
        boolean wish = wantsToStart;
        wantsToStart = false;
        return wish;
    }

    @Override
    public void say(String text) {
        chat.announce(text, null);
    }

    @Override
    public void closeToNewcomers() {
        requireWritable();
        admittance.setClosed(true);
    }

    @Override
    public void openToNewcomers() {
        requireWritable();
        admittance.setClosed(false);
    }

    @Override
    public boolean isRerun() {
        return rerun;
    }

    public void setRerun(boolean now) {
        rerun = now;
    }

    @Override
    public boolean has(Component<?> component) {
        return root.has(component);
    }

    @Override
    public <T> T get(Component<T> component) {
        return root.get(component);
    }

    @Override
    public <T> Holder set(Component<T> component, T value) {
        root.set(component, value);
        return this;
    }

    @Override
    public Holder remove(Component<?> component) {
        root.remove(component);
        return this;
    }

    @Override
    public <T> void emit(Event<T> event, T value) {
        root.emit(event, value);
    }

    /** Before anything is set in the world. */
    public void reportTo(WorldListener only) {
        listener = only;
    }

    WorldEntity spawnFor(@Nullable WorldPlayer owner) {
        requireWritable();
        if (entities.size() >= MAX_ENTITIES) {
            throw new IllegalStateException("a world holds at most " + MAX_ENTITIES + " entities; despawn old ones");
        }
        WorldEntity entity = new WorldEntity(this, nextId(), owner);
        entities.put(entity.id(), entity);
        remote.spawned(entity, owner);
        return entity;
    }

    WorldPlayer addPlayer(Entrant who, Status status, int team) {
        WorldPlayer player = new WorldPlayer(this, nextId(), who, status, team);
        entities.put(player.id(), player);
        List<WorldPlayer> longer = new ArrayList<>(present);
        longer.add(player);
        present = List.copyOf(longer);
        remote.added(player);
        savedData.added(player);
        return player;
    }

    /** One who is not forgotten stays for the standings. */
    void removePlayer(WorldPlayer player, boolean forgotten) {
        if (forgotten) player.remove(PlatformComponents.PLAYER);
        player.depart();
        remote.removed(player, forgotten);
        present = List.copyOf(present.stream().filter(other -> other != player).toList());
        if (!forgotten) return;
        forget(player);
        savedData.forgot(player);
    }

    private int nextId() {
        boolean wraps = rules.life().isEndless();
        do lastId = wraps && lastId == LAST_ENDLESS_ID ? 1 : lastId + 1;
        while (wraps && entities.containsKey(lastId));
        return lastId;
    }

    boolean areRulesRunning() {
        return phase == Phase.RUNNING || (phase == Phase.WAITING && rules.info().runsWhileWaiting());
    }

    void forget(WorldEntity entity) {
        entities.remove(entity.id());
    }

    public List<WorldPlayer> present() {
        return present;
    }

    /** Oldest first: the world itself, what exists in it, and players who left a running match. */
    public Collection<WorldEntity> entities() {
        return entities.values();
    }

    @Override
    public @Nullable WorldEntity entity(int id) {
        return entities.get(id);
    }

    @Override
    public WorldEntity recall(int id, @Nullable Player owner) {
        WorldEntity entity = new WorldEntity(this, id, (WorldPlayer) owner);
        entity.vanish();
        return entity;
    }

    /** Resolves a reference in a player's input. */
    Object find(Class<?> type, int id) {
        WorldEntity entity = entities.get(id);
        if (entity == null || entity == root || !entity.exists() || !type.isInstance(entity)) {
            throw new MalformedException("no such entity");
        }
        return entity;
    }

    void plan(Map<String, ?> chosen, boolean inPrivateRoom) {
        options = new Choices("rules.roomOption", rules.roomOptions(), chosen);
        inPrivate = inPrivateRoom;
        remote.planned();
    }

    void settle(Change.Start start) {
        plan(start.options(), start.inPrivate());
        maySleep = rules.info().sleepsFor(start.options()).isPresent();
        ranked = start.ranked();
    }

    boolean isRanked() {
        return ranked;
    }

    boolean maySleep() {
        return maySleep;
    }

    void advance() {
        tick++;
    }

    void runTimers() {
        timers.runDue(tick, this);
    }

    boolean isOver() {
        return over;
    }

    public void noteChange(Slot slot) {
        if (slot.changed) return;
        slot.changed = true;
        (slot.column.channel == null ? unsentChanges : sentChanges).add(slot);
    }

    /** Hands over, and forgets, the slots of sent components that have changed. */
    public void takeChanges(Consumer<Slot> taker) {
        for (int i = 0; i < sentChanges.size(); i++) {
            sentChanges.get(i).changed = false;
            taker.accept(sentChanges.get(i));
        }
        sentChanges.clear();
    }

    /** A sent value is checked by being encoded. The others are held to their codecs here. */
    void checkUnsentChanges() {
        for (int i = 0; i < unsentChanges.size(); i++) {
            Slot slot = unsentChanges.get(i);
            slot.changed = false;
            Component<?> component = slot.column.component;
            Object value = slot.entity.value(slot.column);
            scratch.clear();
            if (value != null) Encoder.write(component.name(), component.codec(), value, scratch);
            checksum.add(slot.entity.id(), scratch.array(), 0, scratch.length());
        }
        unsentChanges.clear();
    }

    public List<Column> columns() {
        return columns.all();
    }

    public Phase phase() {
        return phase;
    }

    void enter(Phase next) {
        phase = next;
    }

    void addTo(StateHash hash) {
        hash.add(phase.name().hashCode())
                .add(tick)
                .add(lastId)
                .add(over)
                .add(random.fingerprint() + remote.fingerprint())
                .add(present);
        options.addTo(hash, rules.roomOptions());
        timers.addTo(hash);
        // By name, since a column is made when it is first asked for. The match's progress is the host's own.
        List<Column> named = columns.all().stream()
                .filter(column -> !column.component.equals(PlatformComponents.MATCH))
                .sorted(Comparator.comparing(column -> column.component.name()))
                .toList();
        for (Column column : named) column.addTo(hash);
        for (WorldEntity entity : entities.values()) entity.addTo(hash, named);
    }

    /** The player through whose eyes the world is being read, if a bot is playing. */
    @Nullable
    WorldPlayer bot() {
        return access.bot();
    }

    /** Returns the access that held until now. */
    WorldAccess grant(WorldAccess next) {
        WorldAccess before = access;
        access = next;
        return before;
    }

    /**
     * Whether a player, or with null a spectator who follows nobody, may see something about an entity.
     */
    public boolean admits(Reach reach, @Nullable WorldPlayer player, WorldEntity entity) {
        if (player == null) return reach.audience() == Audience.EVERYONE;
        WorldAccess before = grant(WorldAccess.READ_ALL);
        try {
            return reach.admits(player, player.targetOrNull(), entity, entity.ownerOrNull());
        } finally {
            grant(before);
        }
    }

    /** What the player sees under {@code within}, beside what they own. */
    public Circle circleOf(WorldPlayer player, SightRange range) {
        WorldAccess before = grant(WorldAccess.READ_ALL);
        try {
            return range.around(player);
        } finally {
            grant(before);
        }
    }

    void readAll(Runnable reader) {
        WorldAccess before = grant(WorldAccess.READ_ALL);
        try {
            reader.run();
        } finally {
            grant(before);
        }
    }

    void requireWritable() {
        if (!access.mayWrite())
            throw new IllegalStateException("a bot, an audience's test, hasTurn and refuses may only read the world");
    }
}
