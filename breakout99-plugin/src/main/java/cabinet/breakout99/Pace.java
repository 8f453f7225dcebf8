package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Player;
import cabinet.api.World;

/** The balls get faster as players drop out or time passes, until sudden death ends the match. */
enum Pace {
    OPENING(600),
    HALF_LEFT(750),
    FINAL(950),
    SUDDEN_DEATH(1100);

    static final Component<Pace> PACE = Component.of("pace", Codec.choice(Pace.class));

    static final int HALF_LEFT_BY = 2 * Ticks.MINUTE;
    static final int FINAL_BY = 3 * Ticks.MINUTE + 30 * Ticks.SECOND;
    static final int SUDDEN_DEATH_AT = 5 * Ticks.MINUTE;

    /** In sudden death everyone loses a life this often. */
    static final int TICKS_PER_TOLL = 15 * Ticks.SECOND;

    private static final Component<Integer> STARTERS = Component.of("starters", Codec.range(0, Breakout99.MAX_PLAYERS));

    private final int speed;

    Pace(int speed) {
        this.speed = speed;
    }

    /** Of a ball that is served or leaves the paddle, in pixels a second. */
    int speed() {
        return speed;
    }

    static void start(World world) {
        world.set(PACE, OPENING).set(STARTERS, world.players().size());
    }

    static void rise(World world) {
        if (world.option(Lives.ENDLESS)) return;
        world.set(PACE, at(world.tick(), Standings.countIn(world), world.get(STARTERS)));
        int overtime = world.tick() - SUDDEN_DEATH_AT;
        if (overtime <= 0 || overtime % TICKS_PER_TOLL != 0) return;
        for (Player player : world.players()) Lives.lose(world, player);
    }

    /** Of 99 starters, half is 50 and a tenth is 10. */
    static Pace at(int tick, int left, int starters) {
        if (tick >= SUDDEN_DEATH_AT) return SUDDEN_DEATH;
        if (tick >= FINAL_BY || left <= (starters + 1) / 10) return FINAL;
        if (tick >= HALF_LEFT_BY || left <= (starters + 1) / 2) return HALF_LEFT;
        return OPENING;
    }
}
