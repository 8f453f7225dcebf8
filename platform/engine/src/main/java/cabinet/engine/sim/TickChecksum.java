package cabinet.engine.sim;

/** Adds up the changed values and the events of one tick. Their order, which a standstill may change, does not count. */
public final class TickChecksum {
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private int sum;

    public void add(int entity, byte[] bytes, int offset, int count) {
        int hash = entity + 1;
        for (int i = offset; i < offset + count; i++) hash = 257 * hash + bytes[i];
        mixIn(hash);
    }

    void add(int entity, int valueHash) {
        mixIn(257 * (entity + 1) + valueHash);
    }

    private void mixIn(int hash) {
        // Mixed, or two entities could swap their values unnoticed.
        int mixed = hash * GOLDEN_RATIO;
        sum += mixed ^ (mixed >>> 15);
    }

    public int take() {
        int taken = sum;
        sum = 0;
        return taken;
    }
}
