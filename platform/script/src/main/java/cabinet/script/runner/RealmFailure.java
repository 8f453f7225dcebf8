package cabinet.script.runner;

import cabinet.script.frame.Failure;

/** A script threw, or passed a limit. Its match is to blame. */
public final class RealmFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String stack;

    RealmFailure(String cause, String stack) {
        super(cause);
        this.stack = stack;
    }

    /** See {@link Failure#stack}. */
    public String stack() {
        return stack;
    }
}
