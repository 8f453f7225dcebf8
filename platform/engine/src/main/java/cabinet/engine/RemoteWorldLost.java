package cabinet.engine;

/** The process that held a match's world is gone, through no fault of that match, which can be resumed from its journal. */
public final class RemoteWorldLost extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RemoteWorldLost(String cause) {
        super(cause);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The class's name means nothing to an operator.
    public String toString() {
        return String.valueOf(getMessage());
    }
}
