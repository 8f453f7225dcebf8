package cabinet.engine;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Event;
import cabinet.api.Holder;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.engine.Platform.Status;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The state of one match, and who is looking at it: the game itself, a bot, or a question that must change nothing. */
final class GameWorld implements World {
    /** Far above what a match can send, so that only a runaway loop meets it. */
    private static final int MAX_ENTITIES = 100_000;

    /** Told of what replication must know beside changed slots. */
    interface Listener {
        void emitted(WorldEntity entity, Event<?> event, Object value);

        void retargeted(WorldPlayer player, @Nullable WorldPlayer previous);

        void changedTeam(WorldPlayer player);
    }

    final Declaration rules;
    final Listener listener;
    final Columns columns;
    final WorldEntity root;

    /** Sent slots written since they were last published. */
    final List<Slot> changes = new ArrayList<>();

    private final Map<Integer, WorldEntity> entities = new LinkedHashMap<>();
    private final Timers timers = new Timers();
    private final RandomGenerator random;
    private List<WorldPlayer> present = List.of();
    private Choices options;
    private int lastId = Messages.WORLD;
    private int tick;
    private boolean over;

    private boolean readOnly;
    private @Nullable WorldPlayer bot;
    private @Nullable RandomGenerator botRandom;

    GameWorld(Declaration rules, long seed, Listener listener) {
        this.rules = rules;
        this.listener = listener;
        this.columns = new Columns(rules.channels);
        this.random = new SplittableRandom(seed);
        this.options = new Choices("rules.roomOption", rules.roomOptions, Map.of());
        this.root = new WorldEntity(this, Messages.WORLD, null);
        entities.put(root.id(), root);
    }

    @Override
    public int tick() {
        return tick;
    }

    @Override
    public RandomGenerator random() {
        if (bot != null && botRandom != null) return botRandom;
        requireWritable();
        return random;
    }

    @Override
    public <T> T option(Option<T> option) {
        return options.get(option);
    }

    @Override
    public List<Player> players() {
        return List.copyOf(present);
    }

    @Override
    public List<Entity> with(Component<?> component) {
        List<Entity> all = columns.of(component).members();
        return bot == null
                ? all
                : all.stream().filter(entity -> entity.has(component)).toList();
    }

    @Override
    public Entity spawn() {
        return spawn(null);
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

    WorldEntity spawn(@Nullable WorldPlayer owner) {
        requireWritable();
        if (entities.size() >= MAX_ENTITIES) {
            throw new IllegalStateException("a world holds at most " + MAX_ENTITIES + " entities; despawn old ones");
        }
        WorldEntity entity = new WorldEntity(this, ++lastId, owner);
        entities.put(entity.id(), entity);
        return entity;
    }

    WorldPlayer addPlayer(String name, Status status, int team, Map<String, ?> chosen) {
        WorldPlayer player = new WorldPlayer(this, ++lastId, name, status, team, chosen);
        entities.put(player.id(), player);
        List<WorldPlayer> longer = new ArrayList<>(present);
        longer.add(player);
        present = List.copyOf(longer);
        return player;
    }

    void removePlayer(WorldPlayer player) {
        player.depart();
        present = List.copyOf(present.stream().filter(other -> other != player).toList());
    }

    void forget(WorldEntity entity) {
        entities.remove(entity.id());
    }

    List<WorldPlayer> present() {
        return present;
    }

    /** In order of ID: the world itself, what exists in it, and players who left a running match. */
    Collection<WorldEntity> entities() {
        return entities.values();
    }

    @Nullable
    WorldEntity entity(int id) {
        return entities.get(id);
    }

    /** Resolves a reference in a player's input. */
    Object find(Class<?> type, int id) {
        WorldEntity entity = entities.get(id);
        if (entity == null || entity == root || !entity.exists() || !type.isInstance(entity)) {
            throw new MalformedException("no such entity");
        }
        return entity;
    }

    void choose(Map<String, ?> chosen) {
        options = new Choices("rules.roomOption", rules.roomOptions, chosen);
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

    void noteChange(Slot slot) {
        if (slot.changed || slot.column.channel == null) return;
        slot.changed = true;
        changes.add(slot);
    }

    /** The player through whose eyes the world is being read, if a bot is playing. */
    @Nullable
    WorldPlayer bot() {
        return bot;
    }

    /** Hands the world to a player's bot, or with nulls back to the game. */
    void lookAs(@Nullable WorldPlayer player, @Nullable RandomGenerator generator) {
        bot = player;
        botRandom = generator;
        readOnly = player != null;
    }

    /** Asks a predicate that sees everything but may change nothing, since how often it runs depends on who watches. */
    boolean ask(BiPredicate<Player, Entity> question, Player player, Entity entity) {
        WorldPlayer looking = bot;
        boolean wasReadOnly = readOnly;
        bot = null;
        readOnly = true;
        try {
            return question.test(player, entity);
        } finally {
            bot = looking;
            readOnly = wasReadOnly;
        }
    }

    void requireWritable() {
        if (readOnly) throw new IllegalStateException("a bot or an audience's test may only read the world");
    }
}
