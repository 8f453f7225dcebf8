package cabinet.engine;

import cabinet.api.Entity;
import cabinet.api.World;
import cabinet.engine.Platform.Status;
import cabinet.wire.Messages;
import cabinet.wire.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * One match, stepped by its caller: hand each {@link Viewer} its input, {@link #step}, then have each send. Whatever
 * the game's code throws comes out of the method that ran it; after that, only {@link #unranked} is of use.
 */
public final class Match {

    private static final int NOT_YET = -1;

    final GameWorld world;
    final Replicator replicator;
    final Packer packer;
    final Commands commands;
    final Roster roster;

    private final Game game;
    private final Declaration rules;
    private final Bots bots;
    private final Costs costs;
    private final LongSupplier stopwatch;
    private final int origin;
    private Phase phase = Phase.WAITING;
    private int fillEndsAt = NOT_YET;
    private int startedAt;
    private long lapStart;

    /**
     * @param stopwatch nanoseconds, read only to report {@link #costs}
     * @param origin what ticks, sequences and event numbers count on from: 0, except to test their wrap
     */
    public Match(Game game, long seed, LongSupplier stopwatch, int origin) {
        this.game = game;
        this.rules = game.rules;
        this.stopwatch = stopwatch;
        this.origin = origin;
        this.costs = new Costs(game.info().schema().systems());
        this.replicator = new Replicator(rules, origin);
        this.world = new GameWorld(rules, seed, replicator);
        this.packer = new Packer(rules.bytesPerTick, costs);
        this.commands = new Commands(world);
        this.bots = new Bots(this, seed);
        this.roster = new Roster(this, bots);
        showProgress();
    }

    public Phase phase() {
        return phase;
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

    public Costs costs() {
        return costs;
    }

    /** Adds a person, not yet connected. They get the team that they ask for if it is {@linkplain #openTeams open}. */
    public Viewer admit(Entrant entrant) {
        return new Viewer(this, rules.scope.call(() -> roster.addPerson(entrant)), origin);
    }

    /** The teams that a newcomer may choose: any before the start, and later those that keep the sides even. */
    public List<Integer> openTeams() {
        return roster.openTeams();
    }

    public Viewer watch() {
        return new Viewer(this, null, origin);
    }

    /** Records the match from now on, beginning with a keyframe. */
    public Tape record(Tape.Reel reel) {
        Tape tape = new Tape(world, tick(), reel);
        replicator.tape = tape;
        return tape;
    }

    /** Counts a public match down from its first connection. Call it each tick; true means it is time to start. */
    public boolean countDown() {
        int connected = roster.count(Status.CONNECTED);
        if (connected == 0) fillEndsAt = NOT_YET;
        else if (fillEndsAt == NOT_YET) fillEndsAt = tick() + game.ticksIn(rules.life.fillTime());
        showProgress();
        return connected == rules.maxPlayers
                || (connected > 0 && tick() >= fillEndsAt && game.info().canStart(connected, true));
    }

    /** Begins play with the room's plain options, and with or without the game type's bots. */
    public void start(Map<String, ?> options, boolean withBots) {
        start(options, withBots ? rules.life.botFill() : 0, withBots && rules.life.standIns());
    }

    void start(Map<String, ?> options, int botFill, boolean standIns) {
        if (phase != Phase.WAITING) throw new IllegalStateException("the match has already started");
        phase = Phase.RUNNING;
        startedAt = tick();
        showProgress();
        rules.scope.run(() -> {
            world.choose(options);
            roster.start(botFill, standIns);
        });
    }

    /** Makes the coming tick cheaper if the thread has slept, and changes nothing. The caller must keep the number. */
    public int readAhead() {
        return ReadAhead.of(world, replicator);
    }

    /** Runs one tick: input, bots, commands, timers and systems, and then encodes what changed. */
    public void step() {
        lapStart = stopwatch.getAsLong();
        replicator.advance();
        List<WorldPlayer> players = world.present();
        for (int i = 0; i < players.size(); i++) {
            for (HeldInput input : players.get(i).inputs) input.advanceTo(tick());
        }
        ClassLoader outer = rules.scope.enter();
        try {
            if (phase == Phase.RUNNING) play();
            List<Viewer> viewers = replicator.sight.viewers;
            for (int i = 0; i < viewers.size(); i++) viewers.get(i).checkSubject();
            replicator.publish(world, phase == Phase.ENDED);
        } finally {
            rules.scope.leave(outer);
        }
        if (replicator.tape != null) replicator.tape.endTick(phase == Phase.ENDED);
        lap(Messages.PLATFORM);
    }

    /** Ends play where it stands. */
    public void end() {
        phase = Phase.ENDED;
        showProgress();
    }

    /** Everyone who played, best first. */
    public List<Standing> standings() {
        return rules.scope.call(() -> Standings.ranked(roster.competitors(), world));
    }

    /** Everyone who played, without places or statistics. */
    public List<Standing> unranked() {
        return Standings.unranked(roster.competitors(), rules);
    }

    /** How many people and bots have played so far. */
    public int playedCount() {
        return roster.played().size();
    }

    public int botCount() {
        return roster.count(Status.BOT);
    }

    /** Sends every viewer the result event. */
    public void announce(Outcome outcome, List<Standing> standings) {
        Map<Integer, Integer> places = new HashMap<>();
        for (Standing standing : standings) places.put(standing.player(), standing.place());
        for (Viewer viewer : replicator.sight.viewers) {
            Optional<Integer> place =
                    viewer.isSpectator() ? Optional.empty() : Optional.ofNullable(places.get(viewer.playerId()));
            var result = new Platform.Result(outcome, place);
            byte[] event = replicator.encodeEvent(replicator.indexOf(Platform.RESULT), world.root, result);
            viewer.events().add(Messages.ABOUT_YOU, event);
        }
    }

    public String stateHash() {
        return rules.scope.call(() -> StateHash.of(world));
    }

    private void play() {
        bots.play();
        world.advance();
        commands.run();
        world.runTimers();
        for (int i = 0; i < rules.systems.size(); i++) {
            rules.systems.get(i).step().accept(world);
            lap(i);
        }
        if (world.isOver() || world.tick() >= game.ticksIn(rules.life.longest())) end();
    }

    private void lap(int system) {
        long now = stopwatch.getAsLong();
        costs.ran(system, now - lapStart);
        lapStart = now;
    }

    private void showProgress() {
        boolean counting = phase == Phase.WAITING && fillEndsAt > tick();
        Optional<Integer> seconds =
                counting ? Optional.of((fillEndsAt - tick() + rules.tickRate - 1) / rules.tickRate) : Optional.empty();
        world.set(Platform.MATCH, new Platform.Progress(phase, seconds, startedAt));
    }
}
