package cabinet.wire;

/** A value that its codec does not allow. The message gives the path to it, as in {@code ball.x: ...}. */
public final class BadValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String path;
    private final String fault;

    BadValueException(String path, String fault) {
        super(path.isEmpty() ? fault : path + ": " + fault);
        this.path = path;
        this.fault = fault;
    }

    BadValueException within(String name) {
        return new BadValueException(path.isEmpty() ? name : name + "." + path, fault);
    }
}
