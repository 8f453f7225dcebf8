package cabinet.script;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** One match's JavaScript realm. One thread at a time runs it; any thread may stop it. */
final class Sandbox implements AutoCloseable {
    private static final Set<String> OUR_SOURCES = Set.of(Interpreter.RUNTIME, ModuleFileSystem.LIBRARY, "<function>");
    private static final int MAX_FRAMES = 20;
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Context context;
    private final Source runtime;
    private final RunawayWatch.Usage usage;
    private volatile @Nullable String stoppedBecause;

    Sandbox(Context context, Source runtime, RunawayWatch watch) {
        this.context = context;
        this.runtime = runtime;
        this.usage = watch.watch(this::stop);
    }

    /** Gives the module "cabinet" the functions it exports, and returns the exports of {@code runtime.js}. */
    Value boot(Object library) {
        context.getBindings("js").putMember("cabinetHost", library);
        return context.eval(runtime);
    }

    /** Runs a module of the plugin and returns its exports. */
    Value load(String path) {
        Source importer = Interpreter.module(Interpreter.RUNTIME, "export * as all from \"/" + path + "\";");
        return run(() -> context.eval(importer).getMember("all"));
    }

    /** From now on calls are part of a tick, and have less time. */
    void defined() {
        usage.defined();
    }

    /** Runs the script's code, within its limits. Whatever goes wrong is thrown as a {@link ScriptException}. */
    <T> T run(Supplier<T> code) {
        String reason = stoppedBecause;
        if (reason != null) throw new ScriptException(reason);
        usage.enter();
        try {
            return code.get();
        } catch (PolyglotException e) {
            throw explained(e);
        } finally {
            usage.leave();
        }
    }

    @Override
    public void close() {
        stop("the script was stopped");
    }

    private void stop(String reason) {
        if (!usage.retire()) return;
        stoppedBecause = reason;
        // Closing waits for the script to notice, and one that is inside a long built-in call may never.
        Thread closer = new Thread(this::dispose, "script-closer");
        closer.setDaemon(true);
        closer.start();
    }

    /** Interrupts first, because a context that is closing often cannot tell which line was running. */
    private void dispose() {
        try {
            context.interrupt(PATIENCE);
        } catch (TimeoutException stillRunning) {
            // An endless finally block outlasts an interrupt, but not closing.
        }
        context.close(true);
    }

    private ScriptException explained(PolyglotException e) {
        List<StackTraceElement> frames = new ArrayList<>();
        if (e.isSyntaxError()) addFrame(frames, null, e.getSourceLocation());
        for (PolyglotException.StackFrame frame : e.getPolyglotStackTrace()) {
            if (frame.isGuestFrame()) addFrame(frames, frame.getRootName(), frame.getSourceLocation());
        }
        Throwable cause = e.isHostException() ? e.asHostException() : e;
        if (cause instanceof ScriptException inner && inner.getStackTrace().length > 0) return inner;
        String reason = stoppedBecause;
        String message = reason != null ? reason : String.valueOf(cause.getMessage());
        // The parser's message repeats the place, and goes on to quote the line.
        if (e.isSyntaxError())
            message = message.replaceFirst("(?s)^SyntaxError: .*?:\\d+:\\d+ ([^\r\n]*).*", "SyntaxError: $1");
        // Graal takes "node:fs" or a URL for an address, and speaks of sockets.
        message = message.replaceFirst(
                "^Error: Error reading module '(.*)' imported from /(.*): Socket IO is not allowed$",
                "$2 cannot import $1; a script imports only its plugin's own modules");
        return new ScriptException(message, frames.toArray(StackTraceElement[]::new));
    }

    private static void addFrame(
            List<StackTraceElement> frames, @Nullable String function, @Nullable SourceSection at) {
        if (at == null
                || frames.size() == MAX_FRAMES
                || OUR_SOURCES.contains(at.getSource().getName())) return;
        String path = at.getSource().getPath();
        if (path == null) return;
        // Graal calls a nameless function ":=>" or ":anonymous".
        String name = function == null || function.startsWith(":") ? "anonymous" : function;
        frames.add(new StackTraceElement("script", name, Modules.canonical(path), at.getStartLine()));
    }
}
