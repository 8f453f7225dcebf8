package cabinet.server.registry;

import cabinet.server.plugin.PluginArchive;
import cabinet.server.plugin.PluginPaths;
import cabinet.server.refusal.RequestRefusal;
import java.io.IOException;
import java.util.Optional;

/** What clients get of each version, by its hash, and what they report back of its view. */
public record GameFiles(Registry registry) {
    private static final int MAX_MESSAGE_CHARACTERS = 300;

    /** As JSON, and always with the same bytes. */
    public Optional<String> schema(String hash, String gameType) {
        return registry.version(hash).flatMap(version -> version.declared().schema(gameType));
    }

    /** All of the version's files. The caller closes it. */
    public Optional<PluginArchive> open(String hash) throws IOException {
        return registry.version(hash).isEmpty() ? Optional.empty() : Optional.of(registry.pluginFiles.open(hash));
    }

    /** Takes a stranger's word that the view threw, at a line of a file. */
    public void reportViewError(String hash, String message, String file, int line) throws IOException {
        String text = oneLine(message);
        if (text.isEmpty()) throw RequestRefusal.invalid("\"message\" must say what the view threw");
        if (registry.version(hash).isEmpty()) throw RequestRefusal.notFound("no installed version has this hash");
        registry.viewErrors.add(hash, text, placeOf(hash, PluginPaths.canonical(file), line));
    }

    /** Only a file that the view has, so that a place is never a stranger's text. */
    private String placeOf(String hash, String file, int line) throws IOException {
        if (!file.startsWith("view/") || line < 1) return "";
        try (PluginArchive archive = registry.pluginFiles.open(hash)) {
            return archive.open(file).isPresent() ? file + ":" + line : "";
        }
    }

    /** PostgreSQL takes neither a NUL nor half a surrogate pair, and a change of direction would garble the page. */
    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069]+", " ")
                .strip()
                .codePoints()
                .limit(MAX_MESSAGE_CHARACTERS)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
