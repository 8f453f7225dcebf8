package cabinet.server.plugin;

import cabinet.engine.RemoteWorldLost;
import cabinet.script.ScriptException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Puts what a plugin's code threw into one line for its author. */
public final class FailureTexts {
    private static final int MAX_MESSAGE_CHARS = 500;

    private FailureTexts() {}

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
        if (cause instanceof ScriptException script) return message + script.way();
        if (cause instanceof RemoteWorldLost) return message;
        boolean missing = cause instanceof ClassNotFoundException
                || cause instanceof NoClassDefFoundError
                || cause instanceof IncompatibleClassChangeError;
        if (missing && message.matches("(?s).*cabinet[./]api[./].*")) {
            return "it uses %s, which plugin API %s does not have; upgrade Cabinet, or build it for this API"
                    .formatted(message, Descriptor.API_VERSION);
        }
        if (cause instanceof ClassNotFoundException) {
            return "the class %s is missing; shade %s into the jar, or if the build does, give that jar and not the thin or original- one"
                    .formatted(message, libraryOf(message));
        }
        if (cause instanceof NoClassDefFoundError && message.contains("wrong name")) {
            return "a class is in the wrong folder: " + message + "; put its package's folders at the top of the jar";
        }
        if (cause instanceof IncompatibleClassChangeError) {
            return "it was compiled against another version of a library than it runs with (%s)%s; build from clean, with one version of each"
                    .formatted(message, place(cause.getStackTrace()));
        }
        if (cause instanceof ClassFormatError || cause instanceof VerifyError) {
            return "Java refuses one of its classes (%s); build from clean, with no preview features and no tool that rewrites classes"
                    .formatted(message);
        }
        if (cause instanceof SecurityException && message.contains("digest")) {
            return "a jar in lib/ has a signature that does not fit it (%s); delete its META-INF/*.SF files"
                    .formatted(message);
        }
        if (cause instanceof UnsupportedOperationException && isFromAnImmutableCollection(cause)) {
            return "it changed an immutable collection" + place(cause.getStackTrace()) + "; change a copy instead";
        }
        // The engine's own refusals are sentences.
        String kind = cause instanceof IllegalArgumentException && !message.isEmpty()
                ? ""
                : cause.getClass().getName() + (message.isEmpty() ? "" : ": ");
        return kind + message + place(cause.getStackTrace());
    }

    private static String libraryOf(String className) {
        if (className.startsWith("kotlin.")) return "Kotlin's runtime library, kotlin-stdlib,";
        if (className.startsWith("scala.")) return "Scala's runtime library, scala-library,";
        if (className.matches("(org\\.\\w+\\.)?groovy\\..*")) return "Groovy's runtime library, groovy,";
        return "its library";
    }

    private static boolean isFromAnImmutableCollection(Throwable cause) {
        return Arrays.stream(cause.getStackTrace())
                .limit(1)
                .anyMatch(frame -> frame.getClassName().matches("java\\.util\\.(Immutable)?Collections.*"));
    }
}
