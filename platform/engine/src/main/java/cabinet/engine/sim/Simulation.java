package cabinet.engine.sim;

import cabinet.api.Player;
import cabinet.api.World;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.Stay;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.PlatformComponents;
import cabinet.wire.WireReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.IntConsumer;

/**
 * One match's game, as a function of its seed and its {@link TickInput}s. Every callback and system runs inside {@link
 * #step}, and whatever it throws comes out there; after that, only {@link #unranked} and an end are of use.
 */
public final class Simulation {
    /** Goes up whenever the same seed and input could give another state, or another hash of it. */
    public static final int REVISION = 1;

    private final Game rules;
    private final GameWorld world;
    private final Commands commands;
    private final Bots bots;
    private final Roster roster;
    private final IntConsumer ranSystem;
    private final PlayerActions.Visitor actionReader = new ActionReader();
    private int ticksWaited;

    /** @param ranSystem told the index of each system that has run, for timing */
    public Simulation(Game rules, long seed, IntConsumer ranSystem) {
        this.rules = rules;
        this.world = new GameWorld(rules, seed);
        this.commands = new Commands(world);
        this.bots = new Bots(world, commands, seed);
        this.roster = new Roster(world, bots);
        this.ranSystem = ranSystem;
        world.remote.attach(world);
        world.remote.planned();
    }

    public void step(TickInput input) {
        ClassLoader outer = rules.scope().enter();
        try {
            if (input.advances()) world.wantsToStart = false;
            for (int i = 0; i < input.changes().size(); i++)
                apply(input.changes().get(i));
            input.actions().visit(actionReader);
            if (input.advances() && world.phase() == Phase.RUNNING) play();
            else if (input.advances() && world.areRulesRunning()) playWaiting();
        } finally {
            rules.scope().leave(outer);
        }
    }

    public GameWorld world() {
        return world;
    }

    /** Empty before the join has applied, and for someone who was refused or left before the start. */
    public Optional<WorldPlayer> playerOf(int person) {
        return Optional.ofNullable(roster.playerOf(person));
    }

    /** The teams that a newcomer may choose: any before the start, and later those that keep the sides even. */
    public List<Integer> openTeams() {
        return roster.openTeams();
    }

    /** How many of those who have not left have this status. */
    public int count(PlatformComponents.Status status) {
        return roster.count(status);
    }

    /** False while all who wait are one party on one team. */
    public boolean hasOpponents() {
        return roster.hasOpponents();
    }

    /** Hands over, and forgets, the saved fields that each person's rules have written since their data was loaded. */
    public void takeSavedChanges(BiConsumer<String, ObjectNode> taker) {
        world.savedData.takeChanges(taker);
    }

    /** How many people and bots have played so far. */
    public int playedCount() {
        return roster.played().size();
    }

    /** The people whom the game waits for, by their numbers. Empty if it has no turns. */
    public Optional<Set<Integer>> peopleWithTheTurn() {
        BiPredicate<World, Player> test = rules.callbacks().hasTurn();
        if (test == null) return Optional.empty();
        Set<Integer> found = new HashSet<>();
        rules.scope()
                .run(() -> world.readAll(() -> {
                    for (WorldPlayer player : world.present()) {
                        if (!player.isBot() && test.test(world, player)) found.add(player.person);
                    }
                }));
        return Optional.of(found);
    }

    /** Everyone who played, best first. */
    public List<Standing> standings() {
        List<WorldPlayer> competitors = roster.competitors();
        world.remote.score(competitors);
        return rules.scope().call(() -> Standings.ranked(competitors, world));
    }

    /** In an endless match: hands over, and forgets, the stays that have ended. */
    public List<Stay> takeStays() {
        return roster.takeStays();
    }

    /** Those of the people who are still there, as if they left now. Without places, it runs none of the game's code. */
    public List<Stay> openStays(boolean withPlaces) {
        List<WorldPlayer> people =
                world.present().stream().filter(player -> !player.isBot()).toList();
        return rules.scope().call(() -> roster.staysOf(people, withPlaces));
    }

    public boolean hasSavedDataOf(String identity) {
        return world.savedData.has(identity);
    }

    /** Everyone who played, without places or statistics. */
    public List<Standing> unranked() {
        return Standings.unranked(roster.competitors(), rules);
    }

    /** A fingerprint of all the engine's state. What a game keeps in its own closures shows only by its effects. */
    public String stateHash() {
        return rules.scope().call(() -> {
            StateHash hash = new StateHash();
            world.addTo(hash);
            roster.addTo(hash);
            bots.addTo(hash);
            return hash.finish();
        });
    }

    private void apply(Change change) {
        if (change instanceof Change.Join join) roster.join(join.entrant());
        else if (change instanceof Change.ChooseTeam choice)
            playerOf(choice.person()).ifPresent(player -> roster.chooseTeam(player, choice.team()));
        else if (change instanceof Change.Connect connect)
            playerOf(connect.person()).ifPresent(roster::connected);
        else if (change instanceof Change.Drop drop) playerOf(drop.person()).ifPresent(roster::dropped);
        else if (change instanceof Change.Plan plan) world.plan(plan.options(), plan.inPrivate());
        else if (change instanceof Change.Leave leave) roster.leave(leave.person());
        else if (change instanceof Change.Start start) start(start);
        else if (change instanceof Change.Load load) world.savedData.load(load.identity(), load.data());
        else if (change instanceof Change.Unload unload) world.savedData.unload(unload.identity());
        else if (change instanceof Change.Say say)
            playerOf(say.person()).ifPresent(player -> world.chat.said(player, say.said()));
        else if (change instanceof Change.TimeUp) world.end();
        else if (change instanceof Change.ScreenCommand command) fromScreen(command);
        else world.enter(Phase.ENDED);
    }

    private void start(Change.Start start) {
        if (world.phase() != Phase.WAITING) throw new IllegalStateException("the match has already started");
        world.enter(Phase.RUNNING);
        world.settle(start);
        roster.start(start.botFill(), start.standIns());
    }

    private void fromScreen(Change.ScreenCommand command) {
        if (world.areRulesRunning()) commands.add(rules.screenCommands().get(command.index()), command.value());
    }

    private void playWaiting() {
        world.queries.refreshIndexes();
        commands.run();
        rules.callbacks().whileWaiting().accept(world, ++ticksWaited);
        world.checkUnsentChanges();
    }

    private void play() {
        world.queries.refreshIndexes();
        bots.play();
        world.advance();
        commands.run();
        world.runTimers();
        world.remote.play();
        for (int i = 0; i < rules.systems().size(); i++) {
            rules.systems().get(i).step().accept(world);
            ranSystem.accept(i);
        }
        world.trails.record();
        boolean last = world.isOver()
                || (!rules.life().isEndless()
                        && world.tick() >= rules.ticksIn(rules.life().longest()));
        if (last) rules.callbacks().onEnd().accept(world);
        world.checkUnsentChanges();
        if (last) world.enter(Phase.ENDED);
    }

    /** An action may come with its maker's leaving, and is then void. */
    private final class ActionReader implements PlayerActions.Visitor {
        @Override
        public void held(int person, int input, WireReader value) {
            WorldPlayer player = roster.playerOf(person);
            Object decoded = commands.decodeOrNull(rules.inputs().get(input).codec(), value);
            if (player != null && decoded != null) player.hold(input, decoded);
        }

        @Override
        public void command(int person, int command, WireReader value) {
            WorldPlayer player = roster.playerOf(person);
            if (player == null || !world.areRulesRunning()) return;
            commands.add(player, rules.commands().get(command), value.bytes(value.remaining()));
        }
    }
}
