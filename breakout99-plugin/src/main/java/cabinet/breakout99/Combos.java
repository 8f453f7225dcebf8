package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Player;
import cabinet.api.World;

/** A combo is the bricks hit between two paddle touches. It fends off attacks and earns power-ups. */
final class Combos {
    private static final int LONGEST = 255;

    static final Component<Integer> COMBO = Component.of("combo", Codec.range(0, LONGEST));

    static final int HITS_TO_CANCEL = 3;
    static final int FOR_POWER = 5;
    static final int FOR_STRONG_POWER = 10;

    private Combos() {}

    static void extend(Player player) {
        int combo = Math.min(player.get(COMBO) + 1, LONGEST);
        player.set(COMBO, combo)
                .set(Standings.TALLY, player.get(Standings.TALLY).withHit(combo));
        if (combo % HITS_TO_CANCEL == 0) Attacks.cancelOldest(player);
    }

    static void cashIn(World world, Player player) {
        int combo = player.get(COMBO);
        if (combo >= FOR_POWER) Powers.award(player, Power.draw(world.random(), combo >= FOR_STRONG_POWER));
        player.set(COMBO, 0);
    }
}
