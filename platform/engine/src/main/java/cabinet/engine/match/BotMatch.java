package cabinet.engine.match;

import cabinet.engine.Costs;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.replication.PacketSink;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.engine.sim.Change;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * A match of bots alone, with no network; in a game without bots they stand idle. The first is sent what a person in
 * its place would be, over a perfect link, so that the bytes can be counted.
 */
public final class BotMatch {
    /** How a simulated match went. The costs' bytes are what one player was sent. */
    public record Report(
            long seed,
            int ticks,
            double gameSeconds,
            String stateHash,
            List<Standing> standings,
            List<Costs.Cost> costs) {}

    private final Game game;
    private final long seed;
    private final Match match;
    private final Viewer probe;
    private final WireWriter acknowledgement = new WireWriter();
    private final WireReader reader = new WireReader();
    private int packets;
    private final PacketSink countPacket = (bytes, length) -> packets++;

    /** Fills the match as the game type would, or to its fewest players. The options are plain values. */
    public BotMatch(Game game, long seed, Map<String, ?> options, LongSupplier stopwatch) {
        this(game, seed, options, Math.max(game.info().botFill(), game.info().minPlayers()), stopwatch);
    }

    /** The same, with this many players. */
    public BotMatch(Game game, long seed, Map<String, ?> options, int players, LongSupplier stopwatch) {
        this.game = game;
        this.seed = seed;
        this.match = new Match(game, seed, stopwatch, 0);
        GameInfo info = game.info();
        Checks.between(info.minPlayers(), info.maxPlayers(), players, "the number of players");
        match.start(new Change.Start(Setting.complete(info.roomOptions(), options), players, false));
        this.probe = match.replicator.shadow(match.world.present().get(0));
        probe.connect();
    }

    public Match match() {
        return match;
    }

    /** Runs one tick. Returns false once the match has ended. */
    public boolean step() {
        match.step();
        probe.send(countPacket);
        acknowledgement.clear().u16(match.tick()).u16(packets).i32(-1);
        probe.receive(reader.over(acknowledgement.array(), 0, acknowledgement.length()));
        return match.phase() == Phase.RUNNING;
    }

    /** Plays on to the end. */
    public Report run() {
        while (match.phase() == Phase.RUNNING) step();
        int ticks = match.world().tick();
        double seconds = (double) ticks / game.info().tickRate();
        return new Report(
                seed,
                ticks,
                seconds,
                match.stateHash(),
                match.standings(),
                match.costs().snapshot());
    }
}
