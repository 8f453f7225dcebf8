package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.engine.PluginPaths;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads a runner's stack traces as their author would want them: only the script's own frames, in the files that they wrote.
 */
final class ScriptStacks {
    private static final int MAX_REMEMBERED = 10_000;
    private static final int MAX_FRAMES = 20;
    private static final Pattern FRAME =
            Pattern.compile("(?m)^ +at (?:(.{1,200}?) \\()?((?:file:)?/.{1,1000}?):(\\d{1,9}):(\\d{1,9})\\)?$");

    private final Modules modules;
    private final String base;

    /** A script may trace the same lines in every tick, and a source map takes a while to read. */
    private final Map<SourceMap.Place, SourceMap.Place> originals = new ConcurrentHashMap<>();

    ScriptStacks(Modules modules, String base) {
        this.modules = modules;
        this.base = base;
    }

    /** What a runner puts before each module's path; empty unless it has a debugger. */
    String base() {
        return base;
    }

    List<StackTraceElement> framesOf(String stack) {
        return FRAME.matcher(stack)
                .results()
                .flatMap(found -> frameOf(found).stream())
                .limit(MAX_FRAMES)
                .toList();
    }

    private Optional<StackTraceElement> frameOf(MatchResult found) {
        String url = found.group(2);
        String file = PluginPaths.canonical(
                base.isEmpty() || !url.startsWith(base)
                        ? url
                        : URLDecoder.decode(url.substring(base.length()).replace("+", "%2B"), UTF_8));
        if (!modules.has(file)) return Optional.empty();
        if (originals.size() > MAX_REMEMBERED) originals.clear();
        SourceMap.Place place = originals.computeIfAbsent(
                new SourceMap.Place(file, Integer.parseInt(found.group(3)), Integer.parseInt(found.group(4))),
                generated -> SourceMap.original(modules::text, generated));
        String function = found.group(1) == null ? "anonymous" : found.group(1);
        return Optional.of(new StackTraceElement("script", function, place.file(), place.line()));
    }
}
