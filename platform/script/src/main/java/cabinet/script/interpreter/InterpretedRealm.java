package cabinet.script.interpreter;

import cabinet.script.frame.Failure;
import cabinet.script.frame.FrameJson;
import cabinet.script.frame.Opening;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.io.IOAccess;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** One match's JavaScript realm. Promises settle whenever a call from Java returns. */
final class InterpretedRealm {
    private static final String RUNTIME = "/.cabinet/realm.js";
    private static final int MAX_FRAMES = 30;

    /** The exports of the runtime. */
    private record Exports(Value receive, Value step, Value reply, Value explain) {}

    private final Context context;
    private @Nullable Exports exports;

    InterpretedRealm(Engine engine, PluginFileSystem files) {
        this.context = Context.newBuilder("js")
                .engine(engine)
                .allowHostAccess(HostAccess.NONE)
                .allowIO(IOAccess.newBuilder().fileSystem(files).build())
                .build();
    }

    /** Its realms share parsed code and nothing else. */
    static Engine newEngine() {
        // Truffle warns if it cannot unpack a native library into the home folder, though the interpreter needs none.
        System.setProperty("polyglotimpl.AttachLibraryFailureAction", "ignore");
        return Engine.newBuilder("js")
                .allowExperimentalOptions(true)
                .option("engine.WarnInterpreterOnly", "false")
                .option("js.esm-eval-returns-exports", "true")
                .option("js.unhandled-rejections", "throw")
                .option("js.intl-402", "false")
                .option("js.graal-builtin", "false")
                .option("js.java-package-globals", "false")
                .option("js.load", "false")
                .option("js.print", "false")
                .option("js.console", "false")
                .build();
    }

    /** The first realm takes a second, which must not count against a script. */
    static void warmUp(Engine engine) {
        try (Context first = Context.newBuilder("js")
                .engine(engine)
                .allowHostAccess(HostAccess.NONE)
                .build()) {
            first.eval(module("export default /./.test(JSON.stringify([1n].map(String)));"));
        }
    }

    static boolean ranOutOfMemory(PolyglotException thrown) {
        return thrown.isResourceExhausted()
                && String.valueOf(thrown.getMessage()).matches("(?is).*(heap|memory|array size).*");
    }

    void open(Opening opening, HostPipe host) {
        Value runtime = load(RUNTIME);
        exports = new Exports(
                runtime.getMember("receive"),
                runtime.getMember("step"),
                runtime.getMember("reply"),
                runtime.getMember("explain"));
        ProxyExecutable ask = given -> host.ask(given[0].asString());
        ProxyExecutable log = given -> {
            host.log(given[0].asString(), given[1].asString());
            return true;
        };
        runtime.invokeMember("connect", opening.seed(), ask, log);
        runtime.invokeMember("define", load("/" + opening.entry()), opening.entry());
        runtime.invokeMember("finishDefining");
    }

    /** The reply ends with each system's milliseconds, and how many those are. */
    ByteBuffer run(ByteBuffer request) {
        Exports runtime = Objects.requireNonNull(exports);
        Value received = runtime.receive.execute(request.limit() / Double.BYTES).getMember("buffer");
        for (int at = 0; at < request.limit(); at += Double.BYTES)
            received.writeBufferLong(ByteOrder.LITTLE_ENDIAN, at, request.getLong(at));
        double[] times = new double[1];
        long lapStart = System.nanoTime();
        int system = runtime.step.execute().asInt();
        for (; system >= 0; system = runtime.step.execute().asInt()) {
            long now = System.nanoTime();
            if (system >= times.length) times = Arrays.copyOf(times, system + 1);
            times[system] += (now - lapStart) / 1e6;
            lapStart = now;
        }
        int bytes = -system * Double.BYTES;
        byte[] all = new byte[bytes + (times.length + 1) * Double.BYTES];
        runtime.reply.execute().getMember("buffer").readBuffer(0, all, 0, bytes);
        ByteBuffer reply = ByteBuffer.wrap(all).order(ByteOrder.LITTLE_ENDIAN).position(bytes);
        for (double millis : times) reply.putDouble(millis);
        return reply.putDouble(times.length);
    }

    Failure explain(PolyglotException thrown) {
        StringBuilder stack = new StringBuilder();
        int count = 0;
        for (PolyglotException.StackFrame frame : thrown.getPolyglotStackTrace()) {
            SourceSection at = frame.isGuestFrame() ? frame.getSourceLocation() : null;
            if (at == null || at.getSource().getPath() == null) continue;
            // Graal calls a nameless function ":=>" or ":anonymous".
            String function = frame.getRootName() == null || frame.getRootName().startsWith(":")
                    ? "anonymous"
                    : frame.getRootName();
            stack.append("    at %s (%s:%d:%d)\n"
                    .formatted(
                            function,
                            PluginFileSystem.nameOf(at.getSource().getPath()),
                            at.getStartLine(),
                            at.getStartColumn()));
            if (++count == MAX_FRAMES) break;
        }
        return new Failure(ranOutOfMemory(thrown) ? "out of memory" : messageOf(thrown), stack.toString());
    }

    /** For any thread. */
    void interrupt(Duration patience) {
        try {
            context.interrupt(patience);
        } catch (TimeoutException inABuiltIn) {
            // The process ends without a line.
        }
    }

    void close() {
        context.close();
    }

    private String messageOf(PolyglotException thrown) {
        Value value = thrown.getGuestObject();
        try {
            if (value != null && exports != null)
                return exports.explain.execute(value).asString();
        } catch (PolyglotException unexplained) {
            // The script has spoilt its realm.
        }
        return String.valueOf(thrown.getMessage());
    }

    /** Undefined while the module is awaiting something at its top level. */
    private Value load(String path) {
        return context.eval(module("import * as all from " + FrameJson.write(path) + "; export var loaded = all;"))
                .getMember("loaded");
    }

    private static Source module(String text) {
        return Source.newBuilder("js", text, "loader")
                .mimeType("application/javascript+module")
                .buildLiteral();
    }
}
