package cabinet.engine.sim;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A seeded generator that can say where it is, which {@link SplittableRandom} cannot. It draws the same numbers. */
final class SeededRandom implements RandomGenerator {
    private final SplittableRandom random;
    private long drawn;

    SeededRandom(SplittableRandom random) {
        this.random = random;
    }

    @Override
    public int nextInt() {
        return (int) note(random.nextInt());
    }

    @Override
    public long nextLong() {
        return note(random.nextLong());
    }

    /** Depends on every number drawn so far. */
    long fingerprint() {
        return drawn;
    }

    private long note(long number) {
        drawn = 31 * drawn + number + 1;
        return number;
    }
}
