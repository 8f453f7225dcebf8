package cabinet.script;

import cabinet.engine.PluginPaths;
import cabinet.script.ParsedModule.Import;
import cabinet.script.frame.FrameJson;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Finds why a script does not load, by following its static imports. None of its code runs. */
final class ImportCheck {
    private static final String BUNDLE =
            "bundle packages into the script, as a project from cabinet new --lang ts does";
    private static final int MAX_SPECIFIER_CHARACTERS = 100;

    private final Modules modules;
    private final Map<String, ParsedModule> parsed = new HashMap<>();

    private ImportCheck(Modules modules) {
        this.modules = modules;
    }

    /** Throws a {@link ScriptException} for the first fault, if there is one. */
    static void check(Modules modules, String entry) {
        try {
            new ImportCheck(modules).follow(entry);
        } catch (StackOverflowError tooDeepForTheParser) {
            // The runner's own words will have to do.
        }
    }

    private ParsedModule follow(String file) {
        ParsedModule known = parsed.get(file);
        if (known != null) return known;
        ParsedModule module =
                ParsedModule.of(file, modules.source(file.equals(Modules.LIBRARY) ? ".cabinet/index.js" : file));
        parsed.put(file, module);
        if (file.equals(Modules.LIBRARY)) return module;
        for (Import what : module.imports()) {
            objectionTo(what, file).ifPresent(why -> {
                throw new ScriptException("%s:%d: it imports \"%s\", %s"
                        .formatted(
                                file,
                                what.line(),
                                StringUtils.abbreviate(what.specifier(), MAX_SPECIFIER_CHARACTERS),
                                why));
            });
        }
        return module;
    }

    private Optional<String> objectionTo(Import what, String importer) {
        String specifier = what.specifier();
        if (specifier.matches("(?s)[a-z]+:.*"))
            return Optional.of("but a script imports only its plugin's own modules");
        boolean relative = specifier.matches("(?s)\\.\\.?/.*");
        String path = FilenameUtils.normalize(
                (relative ? FilenameUtils.getPath(importer) : "") + PluginPaths.canonical(specifier), true);
        if (path == null) return Optional.of("which is outside the plugin's folder; copy it in");
        if (path.equals(Modules.LIBRARY)) return missingExport(what, follow(path));
        if (!modules.has(path)) return Optional.of(whyMissing(path, relative));
        if (!Modules.isScript(path)) return objectionToJson(what, path);
        return what.type() != null
                ? Optional.of("which is a script; take away its with { type }")
                : missingExport(what, follow(path));
    }

    private String whyMissing(String path, boolean relative) {
        if (path.matches("(?s)(.*/)?node_modules/.*"))
            return "but node_modules is left out of a plugin; copy the file elsewhere, or " + BUNDLE;
        if (PluginPaths.isStray(path)) return "but hidden files are left out of a plugin; rename it";
        if (modules.names().contains(path)) return whyNoModule(path);
        for (String ending : List.of("", ".js", ".mjs", ".json", "/index.js")) {
            Optional<String> meant = modules.names().stream()
                    .filter((path + ending)::equalsIgnoreCase)
                    .findFirst();
            if (meant.isPresent())
                return "which the plugin does not have; it has " + meant.get()
                        + ", so write that name in full, capitals and all";
        }
        return relative
                ? "which the plugin does not have"
                : "which is not one of its own modules; begin a path with ./, and " + BUNDLE;
    }

    private static String whyNoModule(String path) {
        return switch (FilenameUtils.getExtension(path)) {
            case "tmx" -> "which is XML; have Tiled save the map as JSON, which ends in .tmj";
            case "ts", "tsx", "mts", "cjs" ->
                "which must be built first; cabinet new --lang ts makes a project that does";
            default -> "which is no .js, .mjs or .json file; read it with rules.text or rules.file";
        };
    }

    private Optional<String> objectionToJson(Import what, String path) {
        if (!"json".equals(what.type())) return Optional.of("which needs with { type: \"json\" } after it");
        if (!Set.of("default").containsAll(what.names())) return Optional.of("but JSON has only a default export");
        try (JsonParser json = FrameJson.MAPPER.createParser(modules.source(path))) {
            boolean hasValue = json.nextToken() != null;
            json.skipChildren();
            return hasValue && json.nextToken() == null
                    ? Optional.empty()
                    : Optional.of("but " + path + " is not one JSON value");
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            return Optional.of("but %s:%d is not valid JSON, which has no comments and no comma after a last item"
                    .formatted(path, line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<String> missingExport(Import what, ParsedModule module) {
        if (module.imports().stream().anyMatch(Import::exportsAll)) return Optional.empty();
        String has = module.exports().isEmpty()
                ? "nothing; if it is CommonJS, " + BUNDLE
                : String.join(", ", new TreeSet<>(module.exports()));
        return what.names().stream()
                .filter(name -> !module.exports().contains(name))
                .findFirst()
                .map(name -> "which does not export " + name + "; it exports " + has);
    }
}
