package cabinet.server.plugin;

import cabinet.script.ScriptGames;
import cabinet.script.ScriptSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads plugins, Java or script, from a jar, a zip or a folder. Any thread may call. */
public final class PluginVersionLoader implements AutoCloseable {
    private final Path scratch;
    private final ScriptGames scripts;
    private final boolean debugged;

    /** With scripts run as by default. */
    public PluginVersionLoader(Path scratch) {
        this(scratch, ScriptSettings.DEFAULT);
    }

    /** Throws {@link IllegalArgumentException} if the settings ask for a Node that is not there. */
    public PluginVersionLoader(Path scratch, ScriptSettings settings) {
        this.scratch = scratch;
        this.scripts = new ScriptGames(settings);
        this.debugged = settings.debugger() != null;
        if (settings.runsOn() != null || debugged) scripts.engine();
    }

    boolean isDebugged() {
        return debugged;
    }

    /** What runs scripts, such as "Node 20.18.1". */
    public String scriptEngine() {
        return scripts.engine();
    }

    /**
     * Checks the files and takes a copy, so that the source may change or go. None of the plugin's code runs until its
     * {@linkplain LoadedPlugin#gameTypes game types} are asked for.
     *
     * @throws PluginRefusal if the files are at fault
     */
    public LoadedPlugin load(Path source) throws IOException {
        Path copy = Files.createTempFile(scratch, "plugin", ".jar");
        try {
            PluginPacker.copyClean(source, copy);
            return new LoadedPlugin(copy, scripts);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
    }

    /** Stops every script that still runs. */
    @Override
    public void close() {
        scripts.close();
    }
}
