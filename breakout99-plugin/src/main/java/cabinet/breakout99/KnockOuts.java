package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Who is out, who gets the credit, and when the match is won. */
final class KnockOuts {
    record KnockOut(int place, Optional<Player> by) {}

    static final Component<Integer> BADGES = Component.of("badges", Codec.range(0, Breakout99.MAX_PLAYERS));
    static final Event<KnockOut> KNOCKED_OUT =
            Event.of("knockedOut", Codec.of(KnockOut.class, Standings.PLACE.codec(), Codec.optional(Codec.player())));

    private KnockOuts() {}

    static void judge(World world) {
        List<Player> lifeless = new ArrayList<>();
        for (Player player : world.players()) {
            if (player.get(Lives.LIVES) == 0 && Standings.isIn(player)) lifeless.add(player);
        }
        lifeless.sort(Standings.BEST_FIRST.reversed());
        for (Player player : lifeless) knockOut(world, player);
        if (Standings.countIn(world) > 1) return;
        for (Player player : world.players()) {
            if (Standings.isIn(player)) Careers.credit(world, player.set(Standings.PLACE, 1));
        }
        world.end();
    }

    static void leave(World world, Player player) {
        if (Standings.isIn(player)) knockOut(world, player);
        Targets.moveOnFrom(world, player);
    }

    /** The last player in cannot be knocked out, so there is always a winner. */
    private static void knockOut(World world, Player victim) {
        int place = Standings.countIn(world);
        victim.set(Standings.PLACE, place).markOut();
        Careers.credit(world, victim);
        if (place == 1) return;
        Optional<Player> attacker = lastAttacker(victim);
        attacker.ifPresent(player -> credit(player, victim));
        victim.emit(KNOCKED_OUT, new KnockOut(place, attacker));
        Balls.removeAll(victim);
        victim.set(Lives.LIVES, 0)
                .set(Attacks.INCOMING, Attacks.NONE)
                .set(Attacks.LANDED, Attacks.NONE)
                .set(Effects.EFFECTS, Effects.NONE)
                .set(Combos.COMBO, 0)
                .remove(Powers.HELD)
                .remove(Targets.TARGET);
        Targets.moveOnFrom(world, victim);
    }

    /** Whoever last landed an attack, if they are still in. */
    private static Optional<Player> lastAttacker(Player victim) {
        return Attacks.lastLanded(victim).map(Attacks.Attack::from).filter(Standings::isIn);
    }

    private static void credit(Player attacker, Player victim) {
        attacker.set(BADGES, attacker.get(BADGES) + victim.get(BADGES) + 1)
                .update(Standings.TALLY, Standings.Tally::withKnockOut);
        victim.set(BADGES, 0);
    }
}
