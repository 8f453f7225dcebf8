package cabinet.script;

/** A fault in a script. The message starts with its file and line, and the stack trace is the script's own. */
public final class ScriptException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    ScriptException(String message, StackTraceElement... frames) {
        super(
                frames.length == 0
                        ? message
                        : frames[0].getFileName() + ":" + frames[0].getLineNumber() + ": " + message);
        setStackTrace(frames);
    }

    /** Without this class's name, which means nothing to the script's author. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return String.valueOf(getMessage());
    }
}
