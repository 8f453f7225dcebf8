package cabinet.server.plugin;

import cabinet.api.GameType;
import cabinet.engine.CodeScope;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.DefaultPluginManager;
import org.pf4j.Plugin;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginLoader;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;

/** The classes of one version, in a PF4J manager of their own, since a manager takes only one version of a plugin. */
final class JavaCode implements CodeScope, AutoCloseable {
    private static final int CLASS_MAGIC = 0xCAFEBABE;

    /** A class file's major version is its Java release plus this. */
    private static final int MAJOR_VERSION_OFFSET = 44;

    private final Path jar;
    private final String id;
    private final DefaultPluginManager manager;
    private final PluginClassLoader classes;

    JavaCode(Path jar, Descriptor descriptor) {
        this.jar = jar;
        this.id = descriptor.id();
        String pluginClass = descriptor.pluginClass().isEmpty() ? Plugin.class.getName() : descriptor.pluginClass();
        PluginDescriptor known = new DefaultPluginDescriptor(id, "", pluginClass, descriptor.version(), "*", "", "");
        manager = new DefaultPluginManager(jar.resolveSibling(".")) {
            @Override
            protected PluginDescriptorFinder getPluginDescriptorFinder() {
                return new Found(known);
            }

            @Override
            protected PluginLoader createPluginLoader() {
                return new Ready();
            }
        };
        classes = new PluginClassLoader(manager, known, new SharedClasses(), ClassLoadingStrategy.APD);
        classes.addFile(jar.toFile());
    }

    /** Looks at every class now, or one that is first needed late in a match would fail only then. */
    static void checkRelease(Archive archive) throws IOException {
        int host = Runtime.version().feature();
        for (String name : archive.names()) {
            if (!name.endsWith(".class") || name.startsWith("META-INF/") || name.equals("module-info.class")) continue;
            int release = releaseOf(archive, name);
            if (release > host) {
                throw new Refusal("%s is built for Java %d and the host runs Java %d; compile it with --release %d"
                        .formatted(name, release, host, host));
            }
        }
    }

    /** Runs the plugin's code, and throws whatever that does. */
    List<GameType> start() throws Throwable {
        PluginWrapper plugin = manager.getPlugin(manager.loadPlugin(jar));
        if (call(() -> manager.startPlugin(id)) != PluginState.STARTED) {
            throw Objects.requireNonNullElse(
                    plugin.getFailedException(), new IllegalStateException("it did not start"));
        }
        List<GameType> types = new ArrayList<>();
        // Not getExtensions, which skips a class that fails to load and says so only in a log.
        for (String name : manager.getExtensionClassNames(id).stream().sorted().toList()) {
            Class<?> extension = classes.loadClass(name);
            if (!GameType.class.isAssignableFrom(extension)) continue;
            types.add(call(() -> (GameType) manager.getExtensionFactory().create(extension)));
        }
        return types;
    }

    /** Runs the plugin's {@code stop}. */
    @Override
    public void close() throws IOException {
        try (classes) {
            run(manager::unloadPlugins);
        }
    }

    @Override
    public @Nullable ClassLoader enter() {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        thread.setContextClassLoader(classes);
        return outer;
    }

    @Override
    public void leave(@Nullable ClassLoader outer) {
        Thread.currentThread().setContextClassLoader(outer);
    }

    private static int releaseOf(Archive archive, String name) throws IOException {
        try (DataInputStream in = new DataInputStream(archive.open(name).orElseThrow())) {
            if (in.readInt() != CLASS_MAGIC) throw new EOFException();
            return (in.readInt() & 0xFFFF) - MAJOR_VERSION_OFFSET;
        } catch (EOFException e) {
            throw new Refusal(name + " is not a class file; build the jar again");
        }
    }

    private record Found(PluginDescriptor descriptor) implements PluginDescriptorFinder {
        @Override
        public boolean isApplicable(Path plugin) {
            return true;
        }

        @Override
        public PluginDescriptor find(Path plugin) {
            return descriptor;
        }
    }

    private final class Ready implements PluginLoader {
        @Override
        public boolean isApplicable(Path plugin) {
            return true;
        }

        @Override
        public ClassLoader loadPlugin(Path plugin, PluginDescriptor descriptor) {
            return classes;
        }
    }

    /**
     * All that a plugin sees of the host: the JDK, the API and what the API is made of. These come before any copy in
     * the plugin, and the host's other libraries cannot get in the way of the plugin's own.
     */
    private static final class SharedClasses extends ClassLoader {
        SharedClasses() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (Stream.of("cabinet.api.", "org.pf4j.", "org.slf4j.").noneMatch(name::startsWith)) {
                throw new ClassNotFoundException(name);
            }
            return GameType.class.getClassLoader().loadClass(name);
        }
    }
}
