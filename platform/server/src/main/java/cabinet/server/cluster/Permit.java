package cabinet.server.cluster;

/**
 * The right to open one public match. Many joins may hold the same one, so that a crowd opens only one match between them.
 */
public final class Permit {
    private volatile boolean used;

    private Permit(boolean used) {
        this.used = used;
    }

    public static Permit fresh() {
        return new Permit(false);
    }

    /** For a join that may only fill a match which is already open. */
    static Permit none() {
        return new Permit(true);
    }

    public boolean isUsed() {
        return used;
    }

    /** Under the same lock as the look at {@link #isUsed}. */
    public void use() {
        used = true;
    }
}
