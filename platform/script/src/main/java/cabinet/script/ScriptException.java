package cabinet.script;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A fault in a script. The message starts with its file and line, and the stack trace is the script's own. */
public final class ScriptException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;
    private static final int CALLERS_NAMED = 3;

    ScriptException(String message, StackTraceElement... frames) {
        super(firstOwn(frames).map(frame -> placeOf(frame) + ": ").orElse("") + message);
        setStackTrace(frames);
    }

    /** Without this class's name, which means nothing to the script's author. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return String.valueOf(getMessage());
    }

    /** The rest of the way to the fault, as " (thrown at ...; called from ...)", or nothing if one place says it all. */
    public String way() {
        List<StackTraceElement> frames = List.of(getStackTrace());
        int own = firstOwn(getStackTrace()).map(frames::indexOf).orElse(0);
        List<String> parts = new ArrayList<>();
        if (own > 0) parts.add("thrown at " + placeOf(frames.get(0)));
        List<String> callers = frames.stream()
                .skip(own)
                .map(ScriptException::placeOf)
                .distinct()
                .skip(1)
                .limit(CALLERS_NAMED)
                .toList();
        if (!callers.isEmpty()) parts.add("called from " + String.join(", ", callers));
        return parts.isEmpty() ? "" : " (" + String.join("; ", parts) + ")";
    }

    /** The innermost that is not a library's, or else the innermost. */
    private static Optional<StackTraceElement> firstOwn(StackTraceElement[] frames) {
        return Stream.of(frames)
                .min(Comparator.comparing(frame -> placeOf(frame).contains("node_modules/")));
    }

    private static String placeOf(StackTraceElement frame) {
        return frame.getFileName() + ":" + frame.getLineNumber();
    }
}
