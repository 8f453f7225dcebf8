package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.io.IOAccess;

/** GraalJS, started. Its sandboxes share parsed code and nothing else. */
final class Interpreter implements AutoCloseable {
    static final String RUNTIME = "cabinet-runtime";

    static {
        // Truffle warns if it cannot unpack a native library into the home folder, though the interpreter needs none.
        System.setProperty("polyglotimpl.AttachLibraryFailureAction", "ignore");
    }

    private final Engine engine = Engine.newBuilder("js")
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
    private final String library = resource("cabinet.js");
    private final Source runtime = module(RUNTIME, resource("runtime.js"));
    private final RunawayWatch watch = new RunawayWatch();

    Sandbox open(Modules modules) {
        Context context = Context.newBuilder("js")
                .engine(engine)
                .allowHostAccess(HostAccess.NONE)
                .allowIO(IOAccess.newBuilder()
                        .fileSystem(new ModuleFileSystem(modules, library))
                        .build())
                .build();
        return new Sandbox(context, runtime, watch);
    }

    @Override
    public void close() {
        watch.close();
    }

    static Source module(String name, String text) {
        return Source.newBuilder("js", text, name)
                .mimeType("application/javascript+module")
                .buildLiteral();
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Interpreter.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
