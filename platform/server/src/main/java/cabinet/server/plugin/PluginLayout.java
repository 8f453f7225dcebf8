package cabinet.server.plugin;

import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Where tools put a plugin's files, and the one place that the host looks for them: as in a plain jar. */
final class PluginLayout {
    /**
     * What describes the bytes of another jar, after shading has copied it or cleaning has left files out. Java would
     * refuse every class for it, and the host takes its trust from the operator, not from signatures.
     */
    private static final Pattern SIGNATURE_OR_INDEX =
            Pattern.compile("(?i)META-INF/([^/]+\\.(SF|RSA|DSA|EC)|SIG-[^/]+|INDEX\\.LIST)");

    private PluginLayout() {}

    /** Takes files by their names. Doing it twice changes nothing. */
    static <T> NavigableMap<String, T> normalize(NavigableMap<String, T> files) {
        NavigableMap<String, T> plain = unwrapped(files);
        String folder = classFolder(plain.keySet());
        NavigableMap<String, T> classes = within(folder, plain);
        plain.keySet().removeIf(name -> name.startsWith(folder));
        classes.forEach(plain::putIfAbsent);
        plain.keySet().removeIf(SIGNATURE_OR_INDEX.asMatchPredicate());
        return plain;
    }

    /** Whether it is a jar that belongs on the plugin's class path, by PF4J's convention or Spring Boot's. */
    static boolean isLibrary(String name) {
        return name.matches("(?s)(BOOT-INF/)?lib/.+\\.jar");
    }

    /** Finder and Explorer zip the folder itself, not what is in it. */
    private static <T> NavigableMap<String, T> unwrapped(NavigableMap<String, T> files) {
        if (files.isEmpty()) return files;
        String folder = files.firstKey().substring(0, files.firstKey().indexOf('/') + 1);
        if (folder.isEmpty() || folder.equals("META-INF/") || !files.lastKey().startsWith(folder)) return files;
        return unwrapped(within(folder, files));
    }

    /** PF4J's or Spring Boot's. A script may have a folder "classes" too, and a jar a package of that name. */
    private static String classFolder(Set<String> names) {
        boolean isPf4jZip = !names.contains(GameTypeExtensions.INDEX)
                && names.stream().anyMatch(name -> name.startsWith("classes/") && name.endsWith(".class"));
        return isPf4jZip ? "classes/" : "BOOT-INF/classes/";
    }

    private static <T> NavigableMap<String, T> within(String folder, NavigableMap<String, T> files) {
        NavigableMap<String, T> inside = new TreeMap<>();
        files.forEach((name, content) -> {
            if (name.startsWith(folder)) inside.put(name.substring(folder.length()), content);
        });
        return inside;
    }
}
