package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.engine.PluginPaths;
import cabinet.script.ParsedModule;
import cabinet.script.ParsedModule.Import;
import cabinet.script.ScriptException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refuses views that no browser could load, by following their static imports. What is too large, too deep or too slow
 * to check passes, since a browser may well take it.
 */
final class ViewCheck {
    private static final Logger LOG = LoggerFactory.getLogger(ViewCheck.class);
    private static final int WITHIN_SECONDS = 20;
    /** Over all files. Phaser, unminified, is 10 MB. */
    private static final int MAX_READ_BYTES = 16 << 20;
    /** The parser recurses, and minifiers nest deeply. */
    private static final int STACK_BYTES = 16 << 20;

    private static final int MAX_SPECIFIER_CHARS = 100;

    /** An import, and the script that it leads to. That is null if it leads to something that may export anything. */
    private record ResolvedImport(
            String importer, Import what, @Nullable String script) {}

    private final PluginArchive archive;
    private final ViewFolder folder;
    private final Set<String> met = new HashSet<>();
    private final Deque<String> unread = new ArrayDeque<>();
    private final List<ResolvedImport> links = new ArrayList<>();
    private final Map<String, Set<String>> ownExports = new HashMap<>();
    private final Map<String, List<ResolvedImport>> exportedWhole = new HashMap<>();
    private int bytesLeft = MAX_READ_BYTES;

    private ViewCheck(PluginArchive archive) {
        this.archive = archive;
        this.folder = new ViewFolder(archive);
    }

    /** Takes the paths that the game types gave to {@code rules.view}. Throws a {@link PluginRefusal}. */
    static void check(PluginArchive archive, List<String> views) throws InterruptedException {
        FutureTask<Void> task = new FutureTask<>(() -> {
            new ViewCheck(archive)
                    .follow(views.stream().map(PluginPaths::canonical).toList());
            return null;
        });
        Thread thread = new Thread(null, task, "view-check", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            task.get(WITHIN_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            if (e.getCause() instanceof PluginRefusal refusal) throw refusal;
            if (e.getCause() instanceof ScriptException syntax) throw new PluginRefusal(syntax.toString());
            LOG.warn(
                    "Could not check all of {}: {}",
                    views,
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e)));
        } finally {
            task.cancel(true);
        }
    }

    private void follow(List<String> views) throws IOException {
        for (String view : views) {
            if (!ViewFolder.isScript(view)) throw new PluginRefusal("the view " + view + " must be a .js or .mjs file");
            meet(view);
        }
        while (!unread.isEmpty() && !Thread.currentThread().isInterrupted()) parse(unread.remove());
        for (ResolvedImport link : links) {
            for (String name : link.what.names()) {
                if (!mayExport(link.script, name)) throw refusal(link.importer, link.what, "which " + lacks(name));
            }
        }
        for (String view : views) {
            if (mayExport(view, "default")) continue;
            throw new PluginRefusal(view + " has no default export; write: export default function view(sdk) { ... }");
        }
    }

    private void meet(String script) {
        if (met.add(script)) unread.add(script);
    }

    private void parse(String script) throws IOException {
        Optional<String> text = read(script);
        if (text.isEmpty()) return;
        ParsedModule module = ParsedModule.of(script, text.get());
        ownExports.put(script, module.exports());
        for (Import what : module.imports()) {
            ResolvedImport link;
            try {
                link = new ResolvedImport(script, what, scriptFor(script, what));
            } catch (PluginRefusal why) {
                throw refusal(script, what, String.valueOf(why.getMessage()));
            }
            links.add(link);
            if (link.script != null) meet(link.script);
            if (what.exportsAll()) {
                exportedWhole
                        .computeIfAbsent(script, first -> new ArrayList<>())
                        .add(link);
            }
        }
    }

    private @Nullable String scriptFor(String importer, Import what) throws IOException {
        String file = folder.resolve(importer, what.specifier());
        if (file == null) return null;
        if ("json".equals(what.type())) checkJson(file, what.names());
        if (what.type() != null || file.endsWith(".wasm")) return null;
        if (ViewFolder.isScript(file)) return file;
        throw new PluginRefusal(
                file.endsWith(".json")
                        ? "which needs with { type: \"json\" } after it"
                        : "which is no .js or .mjs file; get its URL from sdk.asset instead");
    }

    private void checkJson(String file, Set<String> names) throws IOException {
        if (!MediaTypes.of(file).contains("json")) throw new PluginRefusal("as JSON, so its name must end in .json");
        if (!Set.of("default").containsAll(names)) throw new PluginRefusal("but JSON has only a default export");
        Optional<String> text = read(file);
        if (text.isEmpty()) return;
        try (JsonParser json = new JsonFactory().createParser(text.get())) {
            boolean hasValue = json.nextToken() != null;
            json.skipChildren();
            if (!hasValue || json.nextToken() != null)
                throw new PluginRefusal("but " + file + " is not one JSON value");
        } catch (StreamConstraintsException deeperThanJacksonGoes) {
            // Browsers have no such limit.
        } catch (JsonProcessingException e) {
            throw new PluginRefusal("but %s:%d is not valid JSON"
                    .formatted(file, e.getLocation().getLineNr()));
        }
    }

    /** As a browser decodes a module: always as UTF-8, less a byte order mark. Empty if there is too much to read. */
    private Optional<String> read(String file) throws IOException {
        try (InputStream in = archive.open(file).orElseThrow()) {
            // Of a zip's entry, all that is left is available.
            if (in.available() > bytesLeft) return Optional.empty();
            byte[] bytes = in.readAllBytes();
            bytesLeft -= bytes.length;
            String text = new String(bytes, UTF_8);
            return Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
        }
    }

    private boolean mayExport(@Nullable String script, String name) {
        return mayExport(script, name, new HashSet<>());
    }

    private boolean mayExport(@Nullable String script, String name, Set<String> asked) {
        Set<String> own = script == null ? null : ownExports.get(script);
        if (own == null || own.contains(name) || Thread.currentThread().isInterrupted()) return true;
        if (name.equals("default") || !asked.add(script)) return false;
        return exportedWhole.getOrDefault(script, List.of()).stream()
                .anyMatch(link -> mayExport(link.script, name, asked));
    }

    private static String lacks(String name) {
        return name.equals("default") ? "has no default export" : "does not export " + name;
    }

    private static PluginRefusal refusal(String importer, Import what, String why) {
        return new PluginRefusal("%s:%d: it imports \"%s\", %s"
                .formatted(importer, what.line(), StringUtils.abbreviate(what.specifier(), MAX_SPECIFIER_CHARS), why));
    }
}
