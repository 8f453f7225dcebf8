package cabinet.server.registry;

import cabinet.engine.PluginPaths;
import cabinet.script.SourceMap;
import cabinet.server.plugin.PluginArchive;
import cabinet.server.refusal.RequestRefusal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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

    /** Takes a stranger's word that the view threw, at a place in a file. */
    public void reportViewError(String hash, String message, SourceMap.Place place) throws IOException {
        String text = oneLine(message);
        if (text.isEmpty()) throw RequestRefusal.invalid("\"message\" must say what the view threw");
        if (registry.version(hash).isEmpty()) throw RequestRefusal.notFound("no installed version has this hash");
        registry.viewErrors.add(
                hash,
                text,
                sourceOf(hash, place)
                        .map(source -> oneLine(source.file() + ":" + source.line()))
                        .orElse(""));
    }

    /** Where its author wrote what is at a place in the view. Empty unless the view has that file, so that it is never a stranger's text. One at a time, since a source map may be large. */
    public synchronized Optional<SourceMap.Place> sourceOf(String hash, SourceMap.Place place) throws IOException {
        String file = PluginPaths.canonical(String.valueOf(place.file()));
        if (!file.startsWith("view/") || place.line() < 1) return Optional.empty();
        try (PluginArchive archive = registry.pluginFiles.open(hash)) {
            if (archive.open(file).isEmpty()) return Optional.empty();
            return Optional.of(SourceMap.original(
                    path -> archive.read(path).map(bytes -> new String(bytes, StandardCharsets.UTF_8)),
                    new SourceMap.Place(file, place.line(), place.column())));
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
