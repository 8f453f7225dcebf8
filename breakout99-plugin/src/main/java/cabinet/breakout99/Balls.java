package cabinet.breakout99;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.random.RandomGenerator;

/** Each board has one ball of its own, and for a while those that attackers send. Dropping any costs a life. */
final class Balls {
    static final Component<Path> BALL = Component.of("ball", Path.CODEC);

    /** On a ball that an attacker sent: the tick at which it vanishes. */
    static final Component<Integer> FADES_AT = Component.of("fadesAt", Ticks.CODEC);

    static final int FIRST_SERVE_TICKS = 3 * Ticks.SECOND;
    static final int SERVE_TICKS = 3 * Ticks.SECOND / 2;
    static final int MAX_PER_BOARD = 5;

    /** Extra balls set off one after the other, so that they can all be returned. */
    private static final int TICKS_BETWEEN_EXTRAS = 2 * Ticks.SECOND / 3;

    private static final int SERVE_Y = Board.PADDLE_TOP - 60;

    private Balls() {}

    static void fly(World world) {
        int tick = world.tick();
        for (Entity ball : world.with(BALL)) {
            if (!ball.exists()) continue;
            if (ball.has(FADES_AT) && tick >= ball.get(FADES_AT)) {
                ball.despawn();
            } else if (!Flight.isUneventful(ball.get(BALL), ball.owner().get(Walls.WALL), tick)) {
                fly(world, ball, ball.owner());
            }
        }
    }

    private static void fly(World world, Entity ball, Player player) {
        Flight.Defence defence = player.get(Effects.EFFECTS)
                .defence(player.get(Paddles.PADDLE), world.get(Pace.PACE).speed(), world.tick());
        Flight flight = new Flight(ball.get(BALL), player.get(Walls.WALL), defence, world.tick());
        ball.set(BALL, flight.path());
        if (flight.hits() > 0) Walls.change(player, flight.wall());
        for (int i = 0; i < flight.hits(); i++) Combos.extend(player);
        if (flight.returned()) Combos.cashIn(world, player);
        if (flight.returned() && !ball.has(FADES_AT)) Walls.rebuildIfCleared(world, player);
        if (flight.dropped()) drop(world, player);
    }

    /** A drop gives a fresh start, so that one bad moment costs one life and no more. */
    private static void drop(World world, Player player) {
        Lives.lose(world, player);
        player.set(Combos.COMBO, 0).update(Effects.EFFECTS, Effects::withoutAttacks);
        removeAll(player);
        serve(world, player, SERVE_TICKS);
    }

    /** A new ball waits low on the board, then rises: there is always time to see it coming. */
    static Entity serve(World world, Player player, int delay) {
        RandomGenerator random = world.random();
        Path path = Path.rising(
                Path.units(random.nextInt(Board.WIDTH / 4, 3 * Board.WIDTH / 4)),
                Path.units(SERVE_Y),
                world.get(Pace.PACE).speed(),
                random.nextInt(30, 60) * (random.nextBoolean() ? 1 : -1),
                world.tick() + delay);
        return player.spawn().set(BALL, path);
    }

    static void addExtras(World world, Player player, int count, int ticks) {
        int room = MAX_PER_BOARD - player.owned(BALL).size();
        for (int i = 1; i <= Math.min(count, room); i++) {
            serve(world, player, i * TICKS_BETWEEN_EXTRAS).set(FADES_AT, world.tick() + ticks);
        }
    }

    static void removeExtras(Player player) {
        player.owned(FADES_AT).forEach(Entity::despawn);
    }

    static void removeAll(Player player) {
        player.owned(BALL).forEach(Entity::despawn);
    }
}
