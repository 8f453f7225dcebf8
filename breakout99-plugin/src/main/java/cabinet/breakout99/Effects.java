package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import java.util.List;
import java.util.stream.Stream;

/** The timed power-ups on one board. Each says when it holds, so the view knows ahead and nothing has to expire. */
record Effects(List<Effect> all) {
    record Effect(Power power, int from, int until) {}

    static final Effects NONE = new Effects(List.of());
    static final Component<Effects> EFFECTS = Component.of(
            "effects",
            Codec.list(Power.values().length, Codec.of(Effect.class, Power.CODEC, Ticks.CODEC, Ticks.CODEC))
                    .map(Effects::new, Effects::all));

    /** A player's screen runs ahead of the host. This much notice keeps a paddle from shrinking under a seen hit. */
    static final int NOTICE_TICKS = 12;

    private static final int PADDLE_WIDTH = 192;
    private static final int EXTENDED_BY = 96;
    private static final int SHRUNK_BY = 72;

    /** In pixels a second, on top of the match's pace. */
    private static final int SPEED_BALL_BOOST = 400;

    private static final int RAPID_BALL_BOOST = 800;

    /** A power-up that already holds goes on without a break, and never ends sooner for it. */
    Effects with(Power power, int now, int ticks) {
        int from = power.isAttack() ? now + NOTICE_TICKS : now;
        Effect added = all.stream()
                .filter(old -> old.power() == power && old.until() > now)
                .map(old -> new Effect(power, old.from(), Math.max(old.until(), from + ticks)))
                .findAny()
                .orElse(new Effect(power, from, from + ticks));
        Stream<Effect> others = all.stream().filter(old -> old.power() != power && old.until() > now);
        return new Effects(Stream.concat(others, Stream.of(added)).toList());
    }

    Effects withoutAttacks() {
        if (all.isEmpty()) return this;
        return new Effects(
                all.stream().filter(effect -> !effect.power().isAttack()).toList());
    }

    boolean holds(Power power, int tick) {
        for (int i = 0; i < all.size(); i++) {
            Effect effect = all.get(i);
            if (effect.power() == power) return tick >= effect.from() && tick < effect.until();
        }
        return false;
    }

    Flight.Defence defence(int paddleX, int pace, int tick) {
        int width = PADDLE_WIDTH;
        if (holds(Power.EXTEND_PADDLE, tick)) width += EXTENDED_BY;
        if (holds(Power.SHRINK_PADDLE, tick)) width -= SHRUNK_BY;
        int boost = 0;
        if (holds(Power.SPEED_BALL, tick)) boost = SPEED_BALL_BOOST;
        if (holds(Power.RAPID_BALL, tick)) boost = RAPID_BALL_BOOST;
        return new Flight.Defence(paddleX, width, pace + boost, holds(Power.INVINCIBILITY, tick));
    }
}
