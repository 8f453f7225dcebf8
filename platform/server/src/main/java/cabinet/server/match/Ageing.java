package cabinet.server.match;

import cabinet.engine.match.Match;
import java.time.Duration;

/** Keeps an endless match bounded as it grows old: first its journal goes, and in the end it makes way for a fresh one. */
final class Ageing {
    private static final Duration JOURNALLED_FOR = Duration.ofHours(1);

    /** Of the game's own work. A rerun of more would soon be refused as too long. */
    private static final Duration JOURNALLED_WORK =
            Resumption.LONGEST_RERUN.multipliedBy(2).dividedBy(3);

    /** Lets those who are in it play on for a while after an upgrade. */
    private static final Duration WINDS_DOWN_IN = Duration.ofMinutes(5);

    /** Far within the range of a tick's number at any tick rate. */
    private static final Duration LONGEST = Duration.ofDays(30);

    private final LiveMatch live;
    private final Match match;
    private final int tickRate;
    private long ticksSuperseded;

    Ageing(LiveMatch live, Match match) {
        this.live = live;
        this.match = match;
        this.tickRate = live.gameVersion().info().tickRate();
    }

    /** After each tick of play. */
    void tick() {
        ticksSuperseded = live.control.isSuperseded() && live.isPublic() ? ticksSuperseded + 1 : 0;
        int age = match.world().tick();
        if (ticksSuperseded > ticksIn(WINDS_DOWN_IN) || age > ticksIn(LONGEST)) live.renew();
        if (age % tickRate != 0 || !live.journal.isKept()) return;
        if (age > ticksIn(JOURNALLED_FOR) || match.nanosStepping() > JOURNALLED_WORK.toNanos()) {
            match.journalTo(null);
            live.journal.drop();
        }
    }

    private long ticksIn(Duration time) {
        return time.toSeconds() * tickRate;
    }
}
