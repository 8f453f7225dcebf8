package cabinet.engine.match;

import cabinet.engine.Costs;
import cabinet.engine.Occasion;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.record.JournalEntry;
import cabinet.engine.record.Tape;
import cabinet.engine.replication.PacketSink;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.WorldPlayer;
import cabinet.wire.Messages;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A match of bots alone, with no network. In a game without bots they stand idle. */
public final class BotMatch {
    /** How a simulated match went. The costs' bytes are those of all its viewers. */
    public record Report(
            long seed,
            int ticks,
            double gameSeconds,
            String stateHash,
            List<Standing> standings,
            List<Costs.Cost> costs,
            List<String> warnings) {}

    /** A match that is cut short before this may not have placed its players yet. */
    public static final int TELLING_SECONDS = 2;

    private final Game game;
    private final long seed;
    private final Match match;
    private final LongSupplier stopwatch;
    private final List<PerfectClient> clients = new ArrayList<>();

    /** Fills the match as the game type would, or to its fewest players. The options are plain values. */
    public BotMatch(Game game, long seed, Map<String, ?> options, LongSupplier stopwatch) {
        this(game, seed, options, Math.max(game.info().botFill(), game.info().minPlayers()), stopwatch, null);
    }

    /** The same, with this many players, and perhaps with a journal. */
    public BotMatch(
            Game game,
            long seed,
            Map<String, ?> options,
            int players,
            LongSupplier stopwatch,
            @Nullable Consumer<JournalEntry> journal) {
        this.game = game;
        this.seed = seed;
        this.stopwatch = stopwatch;
        this.match = new Match(game, seed, stopwatch, 0);
        GameInfo info = game.info();
        Checks.between(info.minPlayers(), info.maxPlayers(), players, "the number of players");
        if (journal != null) match.journalTo(journal);
        Map<String, Object> all = Setting.complete(info.roomOptions(), options);
        // No real match starts without having waited.
        if (info.runsWhileWaiting()) {
            match.plan(all, Occasion.PUBLIC);
            match.step();
        }
        match.start(new Change.Start(all, players, false, false, false));
    }

    /** Adds what a host does beside the rules: each player is sent what a person would be, and a replay is recorded. */
    public BotMatch asHosted(Tape.Sink replay, PacketSink network) {
        match.record(replay);
        for (WorldPlayer player : match.world.present())
            clients.add(new PerfectClient(match.replicator.shadow(player), network));
        return this;
    }

    public boolean isRunning() {
        return match.phase() == Phase.RUNNING;
    }

    public void step() {
        match.step();
        long start = stopwatch.getAsLong();
        for (PerfectClient client : clients) client.exchange(match.tick());
        match.costs().ran(Messages.PLATFORM, stopwatch.getAsLong() - start);
    }

    /** Plays on to the end, or an endless match for as long as any other may last. */
    public Report run() {
        while (isRunning() && match.world.tick() < game.ticksIn(game.life().longest())) step();
        return end();
    }

    /** Ends the match where it stands. Throws if it shows the game to be faulty. */
    public Report end() {
        int ticks = match.world.tick();
        BlindAudiences blind = new BlindAudiences(match.world);
        if (!isRunning() || ticks >= TELLING_SECONDS * game.tickRate()) blind.refuse();
        match.checkpoint();
        match.end();
        double seconds = (double) ticks / game.info().tickRate();
        return new Report(
                seed,
                ticks,
                seconds,
                match.stateHash(),
                match.standings(),
                match.costs().snapshot(),
                blind.warnings());
    }

    /** Takes a viewer's packets, and acknowledges all of them at once. */
    private static final class PerfectClient implements PacketSink {
        private static final int ALL_ARRIVED = -1;

        private final Viewer viewer;
        private final PacketSink network;
        private final WireWriter acknowledgement = new WireWriter();
        private final WireReader reader = new WireReader();
        private int packets;

        PerfectClient(Viewer viewer, PacketSink network) {
            this.viewer = viewer;
            this.network = network;
            viewer.connect();
        }

        void exchange(int tick) {
            viewer.send(this);
            acknowledgement.clear().u16(tick).u16(packets).i32(ALL_ARRIVED);
            viewer.receive(reader.over(acknowledgement.array(), 0, acknowledgement.length()));
        }

        @Override
        public void accept(byte[] bytes, int length) {
            packets++;
            network.accept(bytes, length);
        }
    }
}
