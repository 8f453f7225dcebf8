package cabinet.breakout99;

import cabinet.api.Codec;
import java.util.List;
import java.util.random.RandomGenerator;

/** The nine power-ups. {@link Powers#apply} says what each does. */
enum Power {
    MULTI_BALL,
    QUAD_BALL,
    SPEED_BALL,
    RAPID_BALL,
    SHRINK_PADDLE,
    BEEFY_BRICKS,
    EXTRA_LIFE,
    EXTEND_PADDLE,
    INVINCIBILITY;

    static final Codec<Power> CODEC = Codec.choice(Power.class);

    private static final List<Power> PLAIN =
            List.of(MULTI_BALL, SPEED_BALL, SHRINK_PADDLE, BEEFY_BRICKS, EXTEND_PADDLE);
    private static final List<Power> STRONG = List.of(QUAD_BALL, RAPID_BALL, EXTRA_LIFE, INVINCIBILITY);

    static Power draw(RandomGenerator random, boolean strong) {
        List<Power> choices = strong ? STRONG : PLAIN;
        return choices.get(random.nextInt(choices.size()));
    }

    boolean isStrong() {
        return STRONG.contains(this);
    }

    /** An attack goes to the target; the others help whoever fires them. */
    boolean isAttack() {
        return this != EXTRA_LIFE && this != EXTEND_PADDLE && this != INVINCIBILITY;
    }
}
