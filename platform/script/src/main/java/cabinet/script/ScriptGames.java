package cabinet.script;

import cabinet.api.GameType;
import cabinet.engine.rules.RemoteRules;
import cabinet.script.runner.RunnerPool;
import cabinet.script.runner.RunnerProgram;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes game types of script plugins, whose matches run in child processes. Any thread may call it. */
public final class ScriptGames implements AutoCloseable {
    private final ScriptSettings settings;
    private @Nullable RunnerProgram program;
    private @Nullable RunnerPool pool;
    private boolean closed;

    public ScriptGames() {
        this(ScriptSettings.DEFAULT);
    }

    public ScriptGames(ScriptSettings settings) {
        this.settings = settings;
    }

    /** What runs the scripts, such as "Node 20.18.1". Throws {@link IllegalArgumentException} if that is not installed. */
    public String engine() {
        return program().name();
    }

    /**
     * Reads the scripts of a plugin, and keeps no hold on its files. None of them runs, and no runner starts, until a game
     * type is defined.
     *
     * @param root a folder, or the root of a zip file system, that holds {@code plugin.properties}
     * @throws ScriptException if an entry module is missing
     */
    public List<GameType> load(Path root) {
        Modules modules = Modules.read(root);
        ScriptSettings.Debugger debugger = settings.debugger();
        ScriptStacks stacks = new ScriptStacks(
                modules,
                debugger == null ? "" : debugger.folder().toUri().toString().replaceFirst("/$", ""));
        return modules.entries().stream()
                .<GameType>map(entry ->
                        rules -> new ScriptRun(modules, stacks, (RemoteRules) rules, pool(), engine()).define(entry))
                .toList();
    }

    /** Ends every runner. */
    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) pool.close();
    }

    private synchronized RunnerProgram program() {
        if (program == null) program = settings.program();
        return program;
    }

    private synchronized RunnerPool pool() {
        if (pool == null) pool = new RunnerPool(program(), settings.limits());
        if (closed) pool.close();
        return pool;
    }
}
