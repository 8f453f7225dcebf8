package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.engine.PluginPaths;
import java.net.URL;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file that a browser would get for an import in a view. A {@link PluginRefusal} here continues "it imports X, ".
 */
final class ViewFolder {
    private static final String ROOT = "view";
    private static final Pattern URL = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]*:|//).*");
    private static final Pattern PATH = Pattern.compile("(?s)\\.{0,2}/.*");

    private final Set<String> names;

    ViewFolder(PluginArchive archive) {
        names = new TreeSet<>(archive.names());
    }

    static boolean isScript(String file) {
        return MediaTypes.of(file).contains("javascript");
    }

    /** Null for a {@code data:} URL, which needs no file. */
    @Nullable
    String resolve(String importer, String specifier) {
        if (specifier.toLowerCase(Locale.ROOT).startsWith("data:")) return null;
        if (URL.matcher(specifier).matches()) {
            throw new PluginRefusal("but a view loads nothing from other hosts; put a copy in view/");
        }
        if (!PATH.matcher(specifier).matches()) {
            throw new PluginRefusal(
                    "which is no path; begin a file's path with ./, and copy or bundle a package into view/");
        }
        if (specifier.startsWith("/")) throw outside();

        Deque<String> path = new ArrayDeque<>(List.of(importer.split("/", -1)));
        path.removeLast();
        for (String part : specifier.strip().replaceFirst("(?s)[?#].*", "").split("[/\\\\]", -1)) {
            String name = decoded(part);
            if (name.equals(".")) continue;
            if (!name.equals("..")) path.addLast(name);
            else if (path.pollLast() == null) throw outside();
        }
        if (!ROOT.equals(path.peekFirst())) throw outside();
        String file = PluginPaths.canonical(String.join("/", path));
        if (!names.contains(file)) throw new PluginRefusal("but there is no " + file + hintFor(file));
        return file;
    }

    private String hintFor(String missing) {
        if (PluginPaths.isStray(missing)) return "; hidden files and node_modules are left out of a plugin";
        for (String name : names) {
            if (name.equalsIgnoreCase(missing)) return "; capitals matter, and the file is " + name;
            if (name.equals(missing + ".js") || name.equals(missing + "/index.js")) {
                return "; a browser needs the whole name, " + name;
            }
        }
        return "";
    }

    private static String decoded(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new PluginRefusal("which is no valid URL; write a % in a file's name as %25");
        }
    }

    private static PluginRefusal outside() {
        return new PluginRefusal("which is outside view/, the only folder that browsers get; move it there");
    }
}
