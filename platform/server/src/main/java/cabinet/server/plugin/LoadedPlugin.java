package cabinet.server.plugin;

import cabinet.api.GameType;
import cabinet.engine.CodeScope;
import cabinet.engine.Resources;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.script.ScriptGames;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One version of a plugin, ready to run. Close it only after its last match: classes are read as they are needed. */
public final class LoadedPlugin implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LoadedPlugin.class);

    private final Path copy;
    private final ScriptGames scripts;
    private final PluginArchive archive;
    private final Descriptor descriptor;
    private final @Nullable JavaPluginClasses java;
    private @Nullable List<GameType> gameTypes;

    LoadedPlugin(Path copy, ScriptGames scripts) throws IOException {
        this.copy = copy;
        this.scripts = scripts;
        this.archive = new PluginArchive(copy);
        try {
            descriptor = Descriptor.read(archive);
            java = isScript(archive.names()) ? null : new JavaPluginClasses(copy, archive, descriptor);
        } catch (IOException | RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    public Descriptor descriptor() {
        return descriptor;
    }

    /**
     * At least one. The first call starts the plugin, whose code may never return.
     *
     * @throws PluginRefusal if it fails to start or has none
     */
    public synchronized List<GameType> gameTypes() {
        if (gameTypes == null) gameTypes = start();
        return gameTypes;
    }

    /** The rules of one of its game types, good for one match. Throws whatever the plugin's code does. */
    public Game define(GameType type, Resources resources, long seed) {
        return Game.define(type, archive, java == null ? CodeScope.NONE : java, resources, seed);
    }

    /** Throws a {@link PluginRefusal} if a browser could not load the view of one of these game types. */
    void checkViews(List<GameInfo> gameTypes) throws InterruptedException {
        ViewCheck.check(
                archive,
                gameTypes.stream().map(GameInfo::view).filter(Objects::nonNull).toList());
    }

    /**
     * Stops the plugin, whose code may never return. It takes no lock, so a start that is stuck does not hold it up.
     */
    @Override
    public void close() {
        try (AutoCloseable lastly = () -> Files.deleteIfExists(copy);
                archive) {
            if (java != null) java.close();
        } catch (Throwable thrown) {
            LOG.warn("{} did not stop cleanly: {}", descriptor, FailureTexts.describe(thrown));
        }
    }

    private static boolean isScript(List<String> names) {
        if (names.stream().anyMatch(name -> name.endsWith(".class"))) return false;
        boolean hasProperties = names.contains(Descriptor.PROPERTIES);
        boolean hasScripts = names.stream().anyMatch(name -> name.matches("(?!view/).*\\.m?js"));
        if (hasProperties && hasScripts) return true;
        if (names.stream().anyMatch(PluginLayout::isLibrary)) return false;
        WrongFileHints.refuseIfKnown(names);
        if (hasProperties) return true;
        throw new PluginRefusal(
                hasScripts
                        ? "it has scripts but no plugin.properties; add one, with plugin.id and plugin.version"
                        : "it has no classes; check that the build compiles the game's sources");
    }

    private List<GameType> start() {
        try {
            return List.copyOf(java != null ? java.start() : readScripts());
        } catch (PluginRefusal refusal) {
            throw refusal;
        } catch (Throwable thrown) {
            throw new PluginRefusal("it failed to start: " + FailureTexts.describe(thrown));
        }
    }

    private List<GameType> readScripts() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(copy)) {
            return scripts.load(zip.getPath("/"));
        }
    }
}
