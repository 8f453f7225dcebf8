package cabinet.script;

import cabinet.api.GameType;
import cabinet.api.Rules;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes game types of script plugins. Any thread may call it. */
public final class ScriptGames implements AutoCloseable {
    private @Nullable Interpreter interpreter;
    private boolean closed;

    /**
     * Reads the scripts of a plugin, and keeps no hold on its files. None of them runs, and the interpreter does not
     * start, until a game type is defined.
     *
     * @param root a folder, or the root of a zip file system, that holds {@code plugin.properties}
     * @throws ScriptException if an entry module is missing
     */
    public List<GameType> load(Path root) {
        Modules modules = Modules.read(root);
        return modules.entries().stream()
                .<GameType>map(entry -> rules -> define(modules, entry, rules))
                .toList();
    }

    /** Stops every script that is still running. */
    @Override
    public synchronized void close() {
        closed = true;
        if (interpreter != null) interpreter.close();
    }

    private void define(Modules modules, String entry, Rules rules) {
        Sandbox sandbox = interpreter().open(modules);
        rules.uses(sandbox);
        new Script(sandbox).define(entry, rules);
    }

    private synchronized Interpreter interpreter() {
        if (closed) throw new IllegalStateException("scripts have been shut down");
        if (interpreter == null) interpreter = new Interpreter();
        return interpreter;
    }
}
