package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A target is whose board a player sees and attacks. Someone who is out still has one, and only watches. */
final class Targets {
    enum Mode {
        RANDOM,
        ATTACKERS,
        NEARLY_OUT,
        MOST_BADGES,
        PICKED
    }

    static final Command<Mode> AIM = Command.of("aim", Codec.choice(Mode.class));
    static final Command<Player> PICK = Command.of("pick", Codec.player());

    static final Component<Mode> MODE = Component.of("mode", AIM.codec());

    /** The target of a player who is still in, for all to see. */
    static final Component<Player> TARGET = Component.of("target", Codec.player());

    static final int TICKS_BETWEEN_REVIEWS = 3 * Ticks.SECOND;

    private Targets() {}

    static void formRing(List<Player> players) {
        for (int i = 0; i < players.size(); i++) {
            Player next = players.size() > 1 ? players.get((i + 1) % players.size()) : null;
            turn(players.get(i).set(MODE, Mode.RANDOM), next);
        }
    }

    /** Asking for {@code RANDOM} draws again; {@code PICKED} keeps the present target. */
    static void aim(World world, Player player, Mode mode) {
        player.set(MODE, mode);
        if (mode != Mode.PICKED) turn(player, best(world, player));
    }

    static void pick(World world, Player player, Player picked) {
        if (canTarget(player, picked)) turn(player.set(MODE, Mode.PICKED), picked);
    }

    /** Now and then, and not all in one tick, each player turns to someone who suits their mode better. */
    static void review(World world) {
        List<Player> players = world.players();
        for (int i = world.tick() % TICKS_BETWEEN_REVIEWS; i < players.size(); i += TICKS_BETWEEN_REVIEWS) {
            Player player = players.get(i);
            if (!player.has(TARGET)) continue;
            Player best = best(world, player);
            if (best != null && appeal(player, best) > appeal(player, player.get(TARGET))) turn(player, best);
        }
    }

    /** Whoever targeted a player who is now out gets a new target at once. */
    static void moveOnFrom(World world, Player out) {
        for (Player player : out.targetedBy()) {
            if (player.get(MODE) == Mode.PICKED) player.set(MODE, Mode.RANDOM);
            turn(player, best(world, player));
        }
    }

    /** One of those who suit the player's mode best, each with the same chance. */
    private static @Nullable Player best(World world, Player player) {
        Player best = null;
        int highest = Integer.MIN_VALUE;
        int equals = 0;
        for (Player other : world.players()) {
            if (!canTarget(player, other)) continue;
            int appeal = appeal(player, other);
            if (appeal < highest) continue;
            equals = appeal > highest ? 1 : equals + 1;
            highest = appeal;
            if (world.random().nextInt(equals) == 0) best = other;
        }
        return best;
    }

    private static int appeal(Player player, Player other) {
        return switch (player.get(MODE)) {
            case RANDOM, PICKED -> 0;
            case ATTACKERS -> other.has(TARGET) && other.get(TARGET).equals(player) ? 1 : 0;
            case NEARLY_OUT -> -other.get(Lives.LIVES);
            case MOST_BADGES -> other.get(KnockOuts.BADGES);
        };
    }

    private static boolean canTarget(Player player, Player other) {
        return !other.equals(player) && Standings.isIn(other);
    }

    private static void turn(Player player, @Nullable Player target) {
        player.setTarget(target);
        if (target != null && Standings.isIn(player)) player.set(TARGET, target);
        else player.remove(TARGET);
    }
}
