package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Player;
import cabinet.api.World;

/** A player holds one power-up until they fire it. */
final class Powers {
    record Fire() {}

    static final Command<Fire> FIRE = Command.of("fire", Codec.of(Fire.class));
    static final Component<Power> HELD = Component.of("held", Power.CODEC);

    static final int LASTS_TICKS = 10 * Ticks.SECOND;

    private Powers() {}

    /** Only a stronger power-up replaces the one in hand. */
    static void award(Player player, Power power) {
        if (!player.has(HELD) || (power.isStrong() && !player.get(HELD).isStrong())) player.set(HELD, power);
    }

    /** An attack that the target has no room for stays in hand. */
    static void fire(World world, Player player) {
        if (!player.has(HELD)) return;
        Power power = player.get(HELD);
        if (!power.isAttack()) {
            player.remove(HELD);
            apply(world, player, power, LASTS_TICKS);
        } else if (Attacks.launch(world, player, power)) {
            player.remove(HELD);
        }
    }

    static void apply(World world, Player player, Power power, int ticks) {
        switch (power) {
            case MULTI_BALL -> Balls.addExtras(world, player, 1, ticks);
            case QUAD_BALL -> Balls.addExtras(world, player, 3, ticks);
            case BEEFY_BRICKS -> Walls.reinforce(player);
            case EXTRA_LIFE -> Lives.gain(world, player);
            case SPEED_BALL, RAPID_BALL, SHRINK_PADDLE, EXTEND_PADDLE, INVINCIBILITY ->
                player.update(Effects.EFFECTS, effects -> effects.with(power, world.tick(), ticks));
        }
    }
}
