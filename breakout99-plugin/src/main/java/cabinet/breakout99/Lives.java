package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.World;

/** Whoever has no life left when a tick ends is {@linkplain KnockOuts knocked out}. */
final class Lives {
    static final int MOST = 9;

    static final Option<Integer> AT_START = Option.of("lives", "Lives", Codec.range(1, MOST), 5);
    static final Option<Boolean> ENDLESS = Option.of("endless", "Endless: nobody is knocked out", Codec.bool(), false);

    static final Component<Integer> LIVES = Component.of("lives", Codec.range(0, MOST));

    private Lives() {}

    static void lose(World world, Player player) {
        if (!world.option(ENDLESS)) player.update(LIVES, lives -> Math.max(lives - 1, 0));
    }

    /** Sudden death gives nothing back, which is why it always ends. */
    static void gain(World world, Player player) {
        if (world.get(Pace.PACE) != Pace.SUDDEN_DEATH) player.update(LIVES, lives -> Math.min(lives + 1, MOST));
    }
}
