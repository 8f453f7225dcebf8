package cabinet.server.plugin;

import cabinet.script.ScriptException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Puts what a plugin's code threw into one line for its author. */
public final class Failures {
    private static final int MAX_MESSAGE_CHARS = 500;

    private Failures() {}

    public static String describe(Throwable thrown) {
        try {
            Throwable cause = ExceptionUtils.getThrowableList(thrown).stream()
                    .filter(ScriptException.class::isInstance)
                    .findFirst()
                    .orElse(ExceptionUtils.getRootCause(thrown));
            return explain(cause, StringUtils.abbreviate(Objects.toString(cause.getMessage(), ""), MAX_MESSAGE_CHARS));
        } catch (Throwable unprintable) {
            // Its message is the plugin's code too.
            return thrown.getClass().getName();
        }
    }

    /** The innermost frame that is neither the JDK's nor the host's, as " at ...", if there is one. */
    static String place(StackTraceElement[] frames) {
        return Arrays.stream(frames)
                .filter(frame -> frame.getModuleName() == null && frame.getClassLoaderName() == null)
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
    }

    private static String explain(Throwable cause, String message) {
        if (cause instanceof ScriptException) return message;
        boolean missing = cause instanceof ClassNotFoundException
                || cause instanceof NoClassDefFoundError
                || cause instanceof IncompatibleClassChangeError;
        if (missing && message.matches("(?s).*cabinet[./]api[./].*")) {
            return "it uses %s, which plugin API %s does not have; upgrade Cabinet, or build it for this API"
                    .formatted(message, Descriptor.API_VERSION);
        }
        if (cause instanceof ClassNotFoundException) {
            return "the class " + message + " is missing; pack it into the jar, with every library that the game uses";
        }
        // The engine's own refusals are sentences.
        String kind = cause instanceof IllegalArgumentException && !message.isEmpty()
                ? ""
                : cause.getClass().getName() + (message.isEmpty() ? "" : ": ");
        return kind + message + place(cause.getStackTrace());
    }
}
