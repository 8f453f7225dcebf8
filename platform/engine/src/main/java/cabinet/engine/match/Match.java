package cabinet.engine.match;

import cabinet.api.Entity;
import cabinet.api.World;
import cabinet.engine.Costs;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.Stay;
import cabinet.engine.record.JournalEntry;
import cabinet.engine.record.StayTape;
import cabinet.engine.record.Tape;
import cabinet.engine.replication.ReadAhead;
import cabinet.engine.replication.Replicator;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.PlatformComponents;
import cabinet.engine.sim.Admittance;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.Chat;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.Simulation;
import cabinet.engine.sim.TickInput;
import cabinet.wire.Messages;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One match, stepped by its caller: hand each {@link Viewer} its packets, {@link #step}, then have each send. What
 * viewers do reaches the game with the next step. Whatever the game's code throws comes out of the method that stepped
 * it; after that, only {@link #end} and {@link #unranked} are of use.
 */
public final class Match {
    private static final int NOT_YET = -1;

    /** Each tick has a checksum, so the hash is left only with what has not touched a value yet, such as a timer. */
    private static final int SECONDS_BETWEEN_HASHES = 5;

    final GameWorld world;
    final Replicator replicator;

    /** The latest step's {@link JournalEntry.TickSum}. */
    int tickSum;

    private final Game rules;
    private final Simulation simulation;
    private final Costs costs;
    private final LongSupplier stopwatch;

    private @Nullable Consumer<JournalEntry> journal;
    private @Nullable Tape tape;
    private int fillEndsAt = NOT_YET;
    private int startedAt;
    private int goesOnIn;

    /** Whether the latest publishing was that of a tick of play. Only then does the next show what a rerun's does. */
    private boolean inStride;

    private long lapStart;
    private long nanosStepping;

    /**
     * @param stopwatch nanoseconds, read only to report {@link #costs}
     * @param origin what ticks, sequences and event numbers count on from: 0, except to test their wrap
     */
    public Match(Game rules, long seed, LongSupplier stopwatch, int origin) {
        this.rules = rules;
        this.stopwatch = stopwatch;
        this.costs = new Costs(rules.info().schema().systems());
        this.simulation = new Simulation(rules, seed, this::lap);
        this.world = simulation.world();
        this.replicator = new Replicator(world, costs, origin);
        showProgress();
    }

    public Phase phase() {
        return world.phase();
    }

    /** The host tick: steps since the match was made. */
    public int tick() {
        return replicator.tick();
    }

    public World world() {
        return world;
    }

    /** An entity that exists, or a player who has played. */
    public Optional<Entity> entity(int id) {
        return Optional.ofNullable(world.entity(id));
    }

    /** The entity ID of a {@linkplain Viewer#person person}, also if the game failed at their join. */
    public Optional<Integer> playerIdOf(int person) {
        return simulation.playerOf(person).map(Entity::id);
    }

    /** Sets what the game is told by {@link World#isRerun}. */
    public void setRerun(boolean rerun) {
        world.setRerun(rerun);
    }

    /** What runs the game's code, if that is a script. */
    public Optional<String> scriptEngine() {
        return rules.remote().engine();
    }

    public Costs costs() {
        return costs;
    }

    /** Adds a person, not yet connected. They get the team that they ask for if it is {@linkplain #openTeams open}. */
    public Viewer admit(Entrant entrant) {
        return replicator.admit(entrant);
    }

    /** Whom the rules have turned away, and whether they take newcomers. Acting on that is for the caller. */
    public Admittance admittance() {
        return world.admittance;
    }

    /** Tells rules that are asked before the start what plain options it would have. */
    public void plan(Map<String, ?> options, Occasion occasion) {
        if (phase() == Phase.WAITING
                && (rules.info().mayRefuse() || rules.info().runsWhileWaiting()))
            replicator.pending.add(new Change.Plan(options, occasion == Occasion.PRIVATE));
    }

    /** Gives the game a person's saved data with the next step, in place of what it has. It must be able to read it. */
    public void load(String identity, JsonNode data) {
        replicator.pending.add(new Change.Load(identity, data));
    }

    /** Hands over what the rules have saved, by identity. After a step that threw, that may be half of what they meant. */
    public void takeSavedChanges(BiConsumer<String, ObjectNode> taker) {
        simulation.takeSavedChanges(taker);
    }

    /** The teams that a newcomer may choose: any before the start, and later those that keep the sides even. */
    public List<Integer> openTeams() {
        return simulation.openTeams();
    }

    public Viewer watch() {
        return replicator.watch();
    }

    /** A room's shared screen. */
    public Viewer addScreen() {
        return replicator.addScreen();
    }

    public Chat chat() {
        return world.chat;
    }

    /** Whether the rules have asked for the start since the last call. */
    public boolean takeWishToStart() {
        return world.takeWishToStart();
    }

    /** Records what one person is sent, for the replay of their stay in an endless match. */
    public StayTape record(Viewer viewer, Tape.Sink sink) {
        return new StayTape(rules, viewer, sink);
    }

    /** See {@link Simulation#takeStays}. */
    public List<Stay> takeStays() {
        return simulation.takeStays();
    }

    /** See {@link Simulation#openStays}. */
    public List<Stay> openStays(boolean withPlaces) {
        return simulation.openStays(withPlaces);
    }

    /** Makes the next step the last, so that the rules' {@code onEnd} runs. */
    public void callTime() {
        replicator.pending.add(new Change.TimeUp());
    }

    /** With the next step, lets go of the saved data of somebody who has left. */
    public void unload(String identity) {
        replicator.pending.add(new Change.Unload(identity));
    }

    public boolean hasSavedDataOf(String identity) {
        return simulation.hasSavedDataOf(identity);
    }

    /** Records the match for its replay from now on. */
    public Tape record(Tape.Sink sink) {
        Tape made = new Tape(world, tick(), sink);
        replicator.recordTo(made);
        tape = made;
        return made;
    }

    /** Writes from now on all that a {@link Rerun} needs beside the seed. An entry is good until the sink returns. Null ends that. */
    public void journalTo(@Nullable Consumer<JournalEntry> sink) {
        journal = sink;
    }

    /** Puts the state's hash into the journal, as the match does by itself now and then. */
    public void checkpoint() {
        if (journal == null) return;
        String hash;
        try {
            hash = stateHash();
        } catch (RuntimeException e) {
            // An unsent value was changed in place to one that its codec refuses. Only a rerun minds.
            hash = "";
        }
        journal.accept(new JournalEntry.Checkpoint(hash));
    }

    /** Counts a public match down from its first connection. Call it each tick; true means it is time to start. */
    public boolean countDown() {
        int connected = simulation.count(PlatformComponents.Status.CONNECTED);
        if (connected == 0) fillEndsAt = NOT_YET;
        else if (fillEndsAt == NOT_YET)
            fillEndsAt = tick() + rules.ticksIn(rules.life().fillTime());
        showProgress();
        return connected == rules.info().maxPlayers()
                || (connected > 0
                        && tick() >= fillEndsAt
                        && rules.info().canStart(connected, true)
                        && (rules.life().botFill() > 0 || simulation.hasOpponents()));
    }

    /** Begins play now, with the room's plain options, and with or without the game type's bots. */
    public void start(Map<String, ?> options, boolean withBots, Occasion occasion) {
        start(new Change.Start(
                options,
                withBots ? rules.life().botFill() : 0,
                withBots
                        && rules.life().standIns()
                        && rules.info().sleepsFor(options).isEmpty(),
                occasion == Occasion.PRIVATE,
                occasion == Occasion.RANKED));
    }

    void start(Change.Start start) {
        if (phase() == Phase.WAITING) startedAt = tick();
        replicator.pending.add(start);
        applyChanges();
        checkpoint();
    }

    /** Makes the coming tick cheaper if the thread has slept, and changes nothing. The caller must keep the number. */
    public int readAhead() {
        return ReadAhead.of(world, replicator);
    }

    /** Runs one tick: joins and leaves, input, bots, commands, timers and systems, and then encodes what changed. */
    public void step() {
        lapStart = stopwatch.getAsLong();
        long began = lapStart;
        boolean running = phase() == Phase.RUNNING;
        apply(replicator.advance());
        publish();
        if (tape != null) tape.endTick();
        tickSum = world.checksum.take();
        if (journal != null && running && inStride) journal.accept(new JournalEntry.TickSum(tickSum));
        inStride = running;
        if (running && (world.tick() % (SECONDS_BETWEEN_HASHES * rules.tickRate()) == 0 || phase() == Phase.ENDED))
            checkpoint();
        lap(Messages.PLATFORM);
        rules.remote().attributeTime(costs);
        nanosStepping += lapStart - began;
    }

    /** How long all its steps have taken, which is about what a rerun would. */
    public long nanosStepping() {
        return nanosStepping;
    }

    /**
     * Takes the place of {@link #step} until {@link #goOn}: viewers are sent the world, no time passes, and the game
     * hears of joins and leaves but of no connection or drop.
     *
     * @param seconds until play goes on; 0 while that is not known
     */
    public void standStill(int seconds) {
        replicator.standStill();
        goesOnIn = seconds;
        inStride = false;
        applyChanges();
        showProgress();
        publish();
    }

    public boolean isStandingStill() {
        return replicator.isStandingStill();
    }

    /** Whoever has not come back by now drops with the next step. */
    public void goOn() {
        replicator.goOn();
        showProgress();
    }

    /** Lets the game hear of joins, drops and leaves now, with no time passing. */
    public void applyChanges() {
        TickInput input = replicator.pending.takeChanges();
        if (!input.changes().isEmpty()) apply(input);
    }

    /** Ends play where it stands, before the game hears of anything more. */
    public void end() {
        // The journal is left without it: whoever ends a match notes why, in one entry that a cut cannot split.
        journal = null;
        apply(TickInput.atOnce(List.of(new Change.End())));
    }

    /** The {@linkplain Viewer#person people} whom the game waits for. Empty if it has no turns. */
    public Optional<Set<Integer>> peopleWithTheTurn() {
        return simulation.peopleWithTheTurn();
    }

    /** Everyone who played, best first. */
    public List<Standing> standings() {
        return simulation.standings();
    }

    /** Everyone who played, without places or statistics. */
    public List<Standing> unranked() {
        return simulation.unranked();
    }

    /** How many people and bots have played so far. */
    public int playedCount() {
        return simulation.playedCount();
    }

    public int botCount() {
        return simulation.count(PlatformComponents.Status.BOT);
    }

    /** Sends every viewer the result event. */
    public void announce(Outcome outcome, List<Standing> standings) {
        replicator.announce(outcome, standings);
    }

    public String stateHash() {
        return simulation.stateHash();
    }

    private void apply(TickInput input) {
        Phase before = phase();
        if (journal != null) write(input, journal);
        simulation.step(input);
        if (phase() != before) showProgress();
    }

    private void write(TickInput input, Consumer<JournalEntry> sink) {
        if (phase() == Phase.ENDED) return;
        if (phase() == Phase.WAITING) {
            if (input.changes().isEmpty()
                    && input.actions().isEmpty()
                    && !rules.info().runsWhileWaiting()) return;
            sink.accept(new JournalEntry.HostTick(input.advances() ? tick() - 1 : tick()));
        }
        sink.accept(new JournalEntry.Input(input));
    }

    private void publish() {
        ClassLoader outer = rules.scope().enter();
        try {
            replicator.publish();
        } finally {
            rules.scope().leave(outer);
        }
    }

    private void lap(int system) {
        long now = stopwatch.getAsLong();
        costs.ran(system, now - lapStart);
        lapStart = now;
    }

    private void showProgress() {
        boolean counting = phase() == Phase.WAITING && fillEndsAt > tick();
        int rate = rules.tickRate();
        Optional<Integer> seconds = counting ? Optional.of((fillEndsAt - tick() + rate - 1) / rate) : Optional.empty();
        if (phase() == Phase.RUNNING && replicator.isStandingStill()) seconds = Optional.of(goesOnIn);
        world.set(PlatformComponents.MATCH, new PlatformComponents.Progress(phase(), seconds, startedAt));
    }
}
