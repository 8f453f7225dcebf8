package cabinet.engine;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The paths of the files in a plugin, in one spelling. */
public final class PluginPaths {
    /** What file managers, editors, version control and npm leave in a folder. */
    private static final Pattern STRAY =
            Pattern.compile("\\..*|.*~|__MACOSX|Thumbs\\.db|desktop\\.ini|node_modules", Pattern.CASE_INSENSITIVE);

    private PluginPaths() {}

    /** Windows has backslashes, and macOS stores an accent apart from its letter. */
    public static String canonical(String path) {
        return Arrays.stream(Normalizer.normalize(path, Normalizer.Form.NFC).split("[/\\\\]"))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .collect(Collectors.joining("/"));
    }

    /** Whether a path within a plugin is left out of it. */
    public static boolean isStray(String path) {
        return parts(path).stream().anyMatch(STRAY.asMatchPredicate());
    }

    /** Whether a path leads out of its plugin. */
    public static boolean escapes(String path) {
        return path.matches("(?s)([/\\\\]|[A-Za-z]:).*") || parts(path).contains("..");
    }

    private static List<String> parts(String path) {
        return List.of(canonical(path).split("/", -1));
    }
}
