package cabinet.breakout99;

import cabinet.api.Codec;
import java.time.Duration;

/** The game's clock. */
final class Ticks {
    static final int SECOND = 30;
    static final int MINUTE = 60 * SECOND;

    /** Only an endless match gets this far. It keeps every tick within two bytes. */
    static final Duration LONGEST_MATCH = Duration.ofMinutes(30);

    static final Codec<Integer> CODEC = Codec.range(0, 65_535);

    private Ticks() {}
}
