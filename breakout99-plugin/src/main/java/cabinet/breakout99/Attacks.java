package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Attacks wait in a short queue that the victim sees, and land one at a time however many players gang up. */
final class Attacks {
    record Attack(Power power, Player from, int landsAt, int lasts) {}

    record Launch(Power power, Player at) {}

    static final int QUEUE_LENGTH = 3;
    static final int WARNING_TICKS = 2 * Ticks.SECOND;
    static final int TICKS_BETWEEN_LANDINGS = 4 * Ticks.SECOND;

    /** Each badge makes an attack last a second longer, up to this many. */
    static final int BADGES_THAT_COUNT = 10;

    private static final Codec<Attack> ATTACK =
            Codec.of(Attack.class, Power.CODEC, Codec.player(), Ticks.CODEC, Ticks.CODEC);

    static final List<Attack> NONE = List.of();
    static final Component<List<Attack>> INCOMING = Component.of("incoming", Codec.list(QUEUE_LENGTH, ATTACK));

    /** The last attack of each kind that landed, oldest first, so that a view can name who sent it. */
    static final Component<List<Attack>> LANDED = Component.of("landed", Codec.list(Power.values().length, ATTACK));

    static final Event<Launch> LAUNCHED = Event.of("launched", Codec.of(Launch.class, Power.CODEC, Codec.player()));
    static final Event<Power> CANCELLED = Event.of("cancelled", Power.CODEC);

    private Attacks() {}

    /** False if there is no target, or no room in their queue. */
    static boolean launch(World world, Player attacker, Power power) {
        Player victim = attacker.target().orElse(null);
        if (victim == null || victim.get(INCOMING).size() == QUEUE_LENGTH) return false;
        int landsAt = Math.max(world.tick() + WARNING_TICKS, nextFreeTick(victim));
        int lasts = Powers.LASTS_TICKS + Math.min(attacker.get(KnockOuts.BADGES), BADGES_THAT_COUNT) * Ticks.SECOND;
        Attack attack = new Attack(power, attacker, landsAt, lasts);
        victim.update(
                INCOMING,
                queue -> Stream.concat(queue.stream(), Stream.of(attack)).toList());
        attacker.emit(LAUNCHED, new Launch(power, victim));
        return true;
    }

    static void land(World world) {
        for (Player victim : world.players()) {
            if (!Standings.isIn(victim)) continue;
            List<Attack> queue = victim.get(INCOMING);
            if (queue.isEmpty() || queue.get(0).landsAt() > world.tick()) continue;
            Attack attack = takeOldest(victim);
            Stream<Attack> others = victim.get(LANDED).stream().filter(old -> old.power() != attack.power());
            victim.set(LANDED, Stream.concat(others, Stream.of(attack)).toList());
            Powers.apply(world, victim, attack.power(), attack.lasts());
        }
    }

    static void cancelOldest(Player victim) {
        if (!victim.get(INCOMING).isEmpty())
            victim.emit(CANCELLED, takeOldest(victim).power());
    }

    static Optional<Attack> lastLanded(Player victim) {
        List<Attack> landed = victim.get(LANDED);
        return landed.isEmpty() ? Optional.empty() : Optional.of(landed.get(landed.size() - 1));
    }

    private static Attack takeOldest(Player victim) {
        List<Attack> queue = victim.get(INCOMING);
        victim.set(INCOMING, List.copyOf(queue.subList(1, queue.size())));
        return queue.get(0);
    }

    private static int nextFreeTick(Player victim) {
        List<Attack> queue = victim.get(INCOMING);
        if (!queue.isEmpty()) return queue.get(queue.size() - 1).landsAt() + TICKS_BETWEEN_LANDINGS;
        return lastLanded(victim)
                .map(last -> last.landsAt() + TICKS_BETWEEN_LANDINGS)
                .orElse(0);
    }
}
