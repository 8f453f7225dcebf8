package cabinet.wire;

/** Bytes that do not follow the protocol. It has no stack trace, because junk must be cheap to refuse. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedException(String cause) {
        super(cause, null, false, false);
    }
}
